// Plays solutions on tests, in parallel: the heart of `run` and `verify`.
#pragma once

#include <vector>

#include "report/sink.hpp"
#include "workflow/setup.hpp"

namespace harness {

struct JudgingOptions {
    bool fail_fast = false;
    // Plays on to this many times the time limit, to measure how slow a slow solution is.
    // Verdicts still follow the real limit.
    double overtime = 1;
    std::size_t first_order = 0;  // of the first run, where one job spans several calls
    std::string problem;          // for Run::problem
};

// This shard's runs, by solution and then test; each is also sent to the sink. A timing within
// 10% of the limit is rerun alone. After Ctrl-C it returns what was finished.
std::vector<Run> judge_tests(const Setup& setup, const JudgingOptions& options,
                             const Settings& settings, Sink& sink);

}  // namespace harness
