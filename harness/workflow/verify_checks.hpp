// What `verify` checks besides the solutions: the inputs, the samples and the judges themselves.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "judge/panel.hpp"
#include "report/sink.hpp"
#include "report/verify_summary.hpp"
#include "workflow/settings.hpp"

namespace harness {

// One problem's findings.
struct CheckLog {
    VerifiedProblem& problem;
    std::vector<Finding> findings;

    void warn(std::string subject, Diagnostic diagnostic) {
        findings.push_back({false, problem.name, std::move(subject), std::move(diagnostic)});
    }
    void fail(std::string subject, Diagnostic diagnostic, ExitStatus status = ExitStatus::ok) {
        findings.push_back({true, problem.name, std::move(subject), std::move(diagnostic)});
        problem.check_status = std::max(problem.check_status, status);
    }
};

// `as_given` holds the tests before they were prepared, for the paths that their author knows.
void check_problem(const Panel& panel, const std::vector<TestCase>& as_given,
                   const Settings& settings, Sink& sink, CheckLog& log);

// Plays solutions that are empty, garbage and silent, and warns of a judge that accepts one,
// crashes or hangs.
void probe_judge(const Panel& panel, const Settings& settings, Sink& sink, CheckLog& log);

// "see `spar show PATH`"; empty if no transcript was kept.
std::string transcript_help(const Run& run);

}  // namespace harness
