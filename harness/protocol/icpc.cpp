// ICPC: exit 42 or 43, with the message and score in files in a feedback folder.
#include "os/files.hpp"
#include "protocol/convention.hpp"
#include "text/words.hpp"

namespace harness::inline protocol {
namespace {

constexpr int icpc_accepted = 42;
constexpr int icpc_rejected = 43;

std::optional<std::string> feedback_text(const JudgeFiles& files, const char* name) {
    constexpr std::size_t most = 8U << 20U;
    const Fd fd = open_left_file(files.feedback / name);
    return fd ? std::optional(read_bytes(fd.get(), most, name)) : std::nullopt;
}

std::string icpc_message(const JudgeExit& exit, const JudgeFiles& files) {
    for (const char* name : {"judgemessage.txt", "teammessage.txt"}) {
        std::string message = judge_message_from(feedback_text(files, name).value_or(""));
        if (!message.empty()) return message;
    }
    return judge_message_from(exit.err);
}

Ruling read_icpc_exit(const JudgeExit& exit, const JudgeFiles& files) {
    if (exit.code != icpc_accepted && exit.code != icpc_rejected) {
        return {
            .kind = Ruling::Kind::off_protocol,
            .message = "exited with code " + std::to_string(exit.code) +
                       "; the icpc protocol expects 42 or 43",
            .detail = feedback_text(files, "judgeerror.txt").value_or(icpc_message(exit, files))};
    }
    Ruling ruling{exit.code == icpc_accepted ? Ruling::Kind::accepted : Ruling::Kind::rejected,
                  icpc_message(exit, files)};
    const auto score = feedback_text(files, "score.txt");
    const auto multiplier = feedback_text(files, "score_multiplier.txt");
    if (score && multiplier) {
        return {Ruling::Kind::off_protocol, "wrote both score.txt and score_multiplier.txt"};
    }
    if (!score && !multiplier) return ruling;
    if (files.strict_icpc && ruling.rejects()) {
        return {Ruling::Kind::off_protocol, "wrote a score, but rejected with code 43"};
    }
    const std::string text = score ? *score : *multiplier;
    ruling.score = leading_number(text);
    ruling.score_is_fraction = multiplier.has_value();
    if (!ruling.score || (multiplier && (*ruling.score < 0 || *ruling.score > 1))) {
        return {Ruling::Kind::off_protocol,
                "wrote " + quoted_excerpt(trimmed(text)) +
                    (score ? " in score.txt, which is not a number"
                           : " in score_multiplier.txt, which is not a number in 0..1")};
    }
    return ruling;
}

std::vector<std::string> icpc_arguments(const JudgeFiles& files) {
    std::vector<std::string> arguments{files.input, files.answer, files.feedback / ""};
    arguments.insert(arguments.end(), files.flags.begin(), files.flags.end());
    return arguments;
}

}  // namespace

const Convention icpc_convention{
    .protocol = Protocol::icpc,
    .interactor_arguments = icpc_arguments,
    .checker_arguments = icpc_arguments,
    .read_exit = read_icpc_exit,
    .output_on_checker_stdin = true,
    .valid_input_code = icpc_accepted,
};

}  // namespace harness::inline protocol
