// testlib: the verdict is the exit code, and the message follows a stock prefix on stderr.
#include "protocol/convention.hpp"
#include "text/words.hpp"

namespace harness::inline protocol {
namespace {

enum TestlibCode { ok = 0, wrong = 1, format = 2, fail = 3, dirt = 4, points = 7, early_eof = 8 };

// What follows `prefix` on the last line that starts with it; earlier lines are the judge's log.
std::optional<std::string_view> after_testlib_prefix(std::string_view err,
                                                     std::string_view prefix) {
    for (auto at = err.rfind(prefix); at != std::string_view::npos;
         at = err.rfind(prefix, at - 1)) {
        if (at == 0 || err[at - 1] == '\n') return err.substr(at + prefix.size());
    }
    return std::nullopt;
}

Ruling testlib_ruling(Ruling::Kind kind, std::string_view err, std::string_view prefix) {
    return {kind, judge_message_from(after_testlib_prefix(err, prefix).value_or(err))};
}

Ruling testlib_score(std::optional<double> score, std::string_view message) {
    const bool earned = !score || *score > 0;
    return {.kind = earned ? Ruling::Kind::accepted : Ruling::Kind::rejected,
            .message = judge_message_from(message),
            .score = score};
}

Ruling read_testlib_exit(const JudgeExit& exit, const JudgeFiles& /*files*/) {
    // _pc(n) exits with n, so only its words tell it from the other verdicts.
    if (const auto partial = after_testlib_prefix(exit.err, "partially correct (")) {
        return testlib_score(leading_number(partial->substr(0, partial->find(')'))),
                             "partially correct (" + std::string(*partial));
    }
    switch (exit.code) {
        case ok:
            return testlib_ruling(Ruling::Kind::accepted, exit.err, "ok ");
        case wrong:
            return testlib_ruling(Ruling::Kind::rejected, exit.err, "wrong answer ");
        case format:
        case dirt:
            return testlib_ruling(Ruling::Kind::presentation, exit.err, "wrong output format ");
        case early_eof:
            return testlib_ruling(Ruling::Kind::presentation, exit.err, "unexpected eof ");
        case fail:
            return testlib_ruling(Ruling::Kind::failed, exit.err, "FAIL ");
        case points:
            if (const auto rest = after_testlib_prefix(exit.err, "points ")) {
                return testlib_score(leading_number(*rest), "points " + std::string(*rest));
            }
            return {Ruling::Kind::off_protocol, "exited with code 7 but printed no `points`"};
        default:
            const bool icpc = exit.code == 42 || exit.code == 43;
            return {Ruling::Kind::off_protocol,
                    "exited with code " + std::to_string(exit.code) +
                        ", which is no verdict in the testlib protocol" +
                        (icpc ? "; try --protocol icpc" : "")};
    }
}

std::vector<std::string> testlib_arguments(const JudgeFiles& files) {
    return {files.input, files.output, files.answer};
}

}  // namespace

const Convention testlib_convention{
    .protocol = Protocol::testlib,
    .interactor_arguments = testlib_arguments,
    .checker_arguments = testlib_arguments,
    .read_exit = read_testlib_exit,
};

}  // namespace harness::inline protocol
