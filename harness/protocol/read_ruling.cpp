#include "protocol/read_ruling.hpp"

#include <algorithm>
#include <csignal>

#include "model/describe.hpp"
#include "text/words.hpp"

namespace harness::inline protocol {
namespace {

// A mark inside backticks or double quotes is the judge quoting the solution.
bool reports_exception(const JudgeEnd& end) {
    return end.outcome.exit_code != 0 &&
           std::ranges::any_of(end.program->exception_marks, [&](const std::string& mark) {
               const auto at = end.err.find(mark);
               if (at == std::string::npos) return false;
               const auto line = end.err.rfind('\n', at) + 1;
               return end.err.find_first_of("`\"", line) >= at;
           });
}

std::string last_line_of(std::string_view text) {
    text = trimmed(text);
    return std::string(text.substr(text.rfind('\n') + 1));
}

bool failed_an_assertion(const JudgeEnd& end) {
    const std::string last = last_line_of(end.err);
    return end.outcome.signal == SIGABRT ? last.find("Assertion `") != std::string::npos
                                         : last.starts_with("AssertionError");
}

Ruling ruling_by_convention(const Convention& convention, const JudgeEnd& end,
                            const JudgeFiles& files, bool sdk_ended) {
    const Outcome& outcome = end.outcome;
    if (outcome.over_cpu || outcome.over_memory || outcome.over_processes || outcome.stopped) {
        return {Ruling::Kind::over_limit, describe_end(outcome)};
    }
    const bool threw = !sdk_ended && reports_exception(end);
    if (outcome.signal == 0 && !threw) {
        return convention.read_exit({outcome.exit_code, end.out, end.err}, files);
    }
    if (convention.failed_assertion_rejects && failed_an_assertion(end)) {
        return {Ruling::Kind::rejected, judge_message_from(end.err)};
    }
    return {Ruling::Kind::crashed, threw ? "died of an uncaught exception" : describe_end(outcome)};
}

}  // namespace

Ruling read_ruling(const Convention& convention, const JudgeEnd& end, const JudgeFiles& files,
                   const ChannelReport& sdk) {
    Ruling ruling = ruling_by_convention(convention, end, files, sdk.ending.has_value());
    // The SDK says more than an exit code can, unless the judge broke on its way out.
    if (sdk.ending && ruling.kind != Ruling::Kind::crashed &&
        ruling.kind != Ruling::Kind::over_limit) {
        if (ruling.kind == Ruling::Kind::off_protocol) {
            ruling.message = judge_message_from(ruling.detail.empty() ? end.err : ruling.detail);
        }
        if (sdk.ending == Ruling::Kind::crashed) {
            ruling.message =
                "died of an uncaught exception: " + judge_message_from(last_line_of(end.err));
        }
        ruling.kind = *sdk.ending;
        ruling.site = sdk.site;
        ruling.line = sdk.line;
    }
    if (!ruling.broken()) return ruling;

    const std::string who = "the " + std::string(end.role);
    if (ruling.kind == Ruling::Kind::invalid_test) {
        ruling.message = who + " refused the test: " + ruling.message;
        ruling.detail.clear();
    } else if (ruling.kind == Ruling::Kind::failed) {
        ruling.message = who + " reported its own failure: " + ruling.message;
        ruling.detail.clear();
    } else {
        ruling.message = who + " " + ruling.message;
        if (ruling.detail.empty()) ruling.detail = end.err;
    }
    return ruling;
}

}  // namespace harness::inline protocol
