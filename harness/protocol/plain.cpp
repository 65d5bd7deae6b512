// Plain: exit 0 accepts and anything else rejects, as with oj's judges and Code Jam's tools.
#include "protocol/convention.hpp"

namespace harness::inline protocol {
namespace {

Ruling read_plain_exit(const JudgeExit& exit, const JudgeFiles& /*files*/) {
    const std::string message = judge_message_from(exit.err.empty() ? exit.out : exit.err);
    if (exit.code == 0) return {Ruling::Kind::accepted, message};
    const bool own_fault = message.starts_with("JUDGE_ERROR!");
    return {own_fault ? Ruling::Kind::failed : Ruling::Kind::rejected, message};
}

std::vector<std::string> plain_interactor_arguments(const JudgeFiles& files) {
    return {files.input};
}

std::vector<std::string> plain_checker_arguments(const JudgeFiles& files) {
    return {files.input, files.output, files.answer};
}

}  // namespace

const Convention plain_convention{
    .protocol = Protocol::plain,
    .interactor_arguments = plain_interactor_arguments,
    .checker_arguments = plain_checker_arguments,
    .read_exit = read_plain_exit,
    // oj's own documentation rejects with `assert`.
    .failed_assertion_rejects = true,
};

}  // namespace harness::inline protocol
