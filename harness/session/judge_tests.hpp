// Plays solutions on tests, in parallel: the heart of `run` and `verify`.
#pragma once

#include <functional>
#include <vector>

#include "judge/game.hpp"
#include "session/session.hpp"

namespace harness::inline session {

struct JudgingOptions {
    Selection selection;
    bool fail_fast = false;
    // Plays on to this many times the time limit, to measure how slow a slow solution is.
    // Verdicts still follow the real limit.
    double overtime = 1;
    std::size_t first_order = 0;  // of the first run, where one job spans several calls
    std::string problem;          // for Run::problem
    std::string first_test;       // played and listed before the others, if there is such a test
    // Whether a test can be left out, given the earlier tests that this solution failed.
    std::function<bool(const std::vector<std::string>& failed, const TestCase&)> needless;
    // Called from the workers with each game that counts. True keeps its transcript even if it
    // was accepted.
    std::function<bool(std::size_t entrant, const TestCase&, const GameResult&)> review;
};

// This shard's runs, by solution and then test; each is also sent to the sink. A timing within
// 10% of the limit is rerun alone. After Ctrl-C it returns what was finished. With an
// interactor and no tests, it draws them: see play_test.hpp.
std::vector<Run> judge_tests(const Session& session, const JudgingOptions& options);

// How far a call can take Run::order past first_order, on every shard alike.
std::size_t most_runs_of(const Session& session);

}  // namespace harness::inline session
