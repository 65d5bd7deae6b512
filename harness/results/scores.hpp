// From runs to each solution's score, and to which of two solutions is better.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "results/report.hpp"

namespace harness::inline results {

// Whether the judge gives scores that have no maximum, so that only others can say how good one is.
bool is_open_ended(const Scoring& scoring, std::span<const Run> runs);

bool is_better(double score, double other, const Scoring& scoring);

// In percent of the test's best; 0 for a failure. None where a score is negative.
std::optional<double> relative_score(const Run& run, const Scoring& scoring);

struct TestResult {
    std::string test;
    std::optional<double> score;  // none: it failed
};

// Without the runs that say nothing of the solution's quality, such as a judge's error.
std::vector<TestResult> results_of(std::span<const Run> runs);

// Fills in the figures, but not the names. With `among` comparisons at once, each interval is
// widened so that all hold together.
ScoreComparison compare_results(const std::vector<TestResult>& baseline,
                                const std::vector<TestResult>& solution, const Scoring& scoring,
                                std::size_t among = 1);

// Sets Report::scores, if the problem or the judge gives any, and raises each Run::best to the
// best of the job. `tests` is how many the problem has.
void add_scores(Report& report, const Scoring& scoring, std::size_t tests);

}  // namespace harness::inline results
