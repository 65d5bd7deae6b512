// CMS: always exit 0, with a score on stdout and the message on stderr.
#include "protocol/convention.hpp"
#include "text/words.hpp"

namespace harness::inline protocol {
namespace {

std::string cms_message(std::string_view err) {
    const std::string_view first = trimmed(err.substr(0, err.find('\n')));
    if (first == "translate:success") return "output is correct";
    if (first == "translate:partial") return "output is partially correct";
    if (first == "translate:wrong") return "output isn't correct";
    return judge_message_from(first);
}

Ruling read_cms_exit(const JudgeExit& exit, const JudgeFiles& /*files*/) {
    if (exit.code != 0) {
        return {Ruling::Kind::off_protocol, "exited with code " + std::to_string(exit.code) +
                                                "; the cms protocol expects 0 and a score"};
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
