// CMS: always exit 0, with a score on stdout and the message on stderr.
#include <algorithm>
#include <array>

#include "protocol/convention.hpp"
#include "text/words.hpp"

namespace harness::inline protocol {
namespace {

std::string_view first_line(std::string_view text) {
    return trimmed(text.substr(0, text.find('\n')));
}

std::string_view second_line(std::string_view text) {
    const std::size_t end = text.find('\n');
    return end == std::string_view::npos ? "" : first_line(text.substr(end + 1));
}

// The IOI's testlib starts with one of these, and gives the cause on the next line.
constexpr std::array stock_verdicts{
    "Correct",      "Output is correct",    "Partially Correct",  "Output is partially correct",
    "Wrong Answer", "Output isn't correct", "Protocol Violation", "Security Violation"};

std::string cms_message(std::string_view err) {
    const std::string_view first = first_line(err);
    if (first == "translate:success") return "output is correct";
    if (first == "translate:partial") return "output is partially correct";
    if (first == "translate:wrong") return "output isn't correct";
    const std::string_view cause = second_line(err);
    if (cause.empty() || std::ranges::find(stock_verdicts, first) == stock_verdicts.end())
        return judge_message_from(first);
    return judge_message_from(std::string(first) + ": " + std::string(cause));
}

Ruling read_cms_exit(const JudgeExit& exit, const JudgeFiles& files) {
    if (exit.code != 0) {
        return {Ruling::Kind::off_protocol, "exited with code " + std::to_string(exit.code) +
                                                "; the cms protocol expects 0 and a score"};
    }
    if (files.scored_afterwards) return {Ruling::Kind::accepted};
    // That testlib's own failure, too, is exit 0 and a score of 0.
    if (lowercase(first_line(exit.err)).starts_with("judge failure")) {
        const std::string_view cause = second_line(exit.err);
        return {Ruling::Kind::failed, judge_message_from(cause.empty() ? exit.err : cause)};
    }
    const auto score = leading_number(exit.out);
    if (!score) {
        return {Ruling::Kind::off_protocol,
                "printed " + quoted_excerpt(trimmed(exit.out)) + " where a score belongs"};
    }
    return {.kind = *score > 0 ? Ruling::Kind::accepted : Ruling::Kind::rejected,
            .message = cms_message(exit.err),
            .score = score,
            .score_is_fraction = true};
}

std::vector<std::string> cms_manager_arguments(const JudgeFiles& files) { return files.pipes; }

std::vector<std::string> cms_checker_arguments(const JudgeFiles& files) {
    return {files.input, files.answer, files.output};
}

}  // namespace

const Convention cms_convention{
    .protocol = Protocol::cms,
    .interactor_arguments = cms_manager_arguments,
    .checker_arguments = cms_checker_arguments,
    .read_exit = read_cms_exit,
    .reads_stdout = true,
};

}  // namespace harness::inline protocol
