// What `verify` adds to a report. A shard's holds all that `merge` needs to finish the job.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/exit_status.hpp"
#include "results/scoring.hpp"

namespace harness::inline results {

enum class Standing : std::uint8_t {
    as_expected,
    unexpected,
    undecided,  // it takes tests that were not played here to tell
    skipped,    // this machine cannot build it
};
constexpr auto names_of(Standing) {
    return std::array{"as_expected", "unexpected", "undecided", "skipped"};
}

struct VerifiedSolution {
    std::string name;
    std::string source;
    std::string folder;
    Expectation expectation;
    std::vector<std::size_t> messages_seen;  // the rules whose message some run has shown

    Standing standing = Standing::undecided;
    std::optional<Grade> grade;
    std::string test;  // the one that caused a mismatch
};

struct SolutionTiming {
    std::string solution;
    std::string test;
    double cpu_ms = 0;
    bool stopped = false;  // it would have gone on
};

// The time limits that keep the problem's margins.
struct TimeAdvice {
    double least_s = 0;
    std::optional<double> most_s;       // none: no solution is meant to be too slow
    std::optional<double> suggested_s;  // none: no limit is known to keep both
};

// What was tried, besides the solutions.
struct CheckCounts {
    std::size_t inputs = 0;
    std::size_t self_tests = 0;
    std::size_t samples = 0;
    std::size_t probes = 0;
};

struct VerifiedProblem {
    std::string name;
    std::string format;  // empty if it could not be loaded
    double time_s = 0;
    std::int64_t memory_mib = 0;
    std::size_t tests = 0;
    bool all_tests = true;      // else --test left some out
    bool all_solutions = true;  // else --solution left some out
    Scoring scoring;
    TimeMargins margins;
    std::vector<VerifiedSolution> solutions;

    CheckCounts checks;
    // Its first findings come from those checks. The rest follow from its runs.
    std::size_t check_findings = 0;
    ExitStatus check_status = ExitStatus::ok;  // for a fault that is worse than a mismatch

    bool ok = true;
    std::optional<SolutionTiming> slowest_accepted;
    std::optional<SolutionTiming> fastest_too_slow;
    std::optional<TimeAdvice> advice;  // none unless every test was timed
};

struct VerifySummary {
    bool ok = true;
    bool strict = false;
    std::vector<VerifiedProblem> problems;
};

}  // namespace harness::inline results
