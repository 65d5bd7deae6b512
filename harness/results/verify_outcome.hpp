// Compares runs with what was expected. It runs nothing, so `merge` can do it as well.
#pragma once

#include <span>
#include <vector>

#include "results/report.hpp"
#include "results/verify_summary.hpp"

namespace harness::inline results {

// `report` has the runs and the checks' findings. Adds the findings that follow from the runs,
// the summary, and the exit status.
void conclude_verify(Report& report, VerifySummary summary);

// `merged` has the runs of all the shards, in order. Makes it the report that one machine would
// have given.
void join_verify_shards(Report& merged, const std::vector<Report>& shards);

// One solution's.
Grade grade_runs(const VerifiedProblem& problem, std::span<const Run> runs,
                 const CustomGrader& custom = {});

// The least multiple of the resolution that is enough.
double round_time_limit(double least_s, double resolution_s);

// Whether a too-slow solution that takes this long is far enough past the limit.
bool reaches_slow_margin(const VerifiedProblem& problem, double cpu_ms);

}  // namespace harness::inline results
