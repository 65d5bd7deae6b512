#include "session/judge_tests.hpp"

#include <gtest/gtest.h>

#include <atomic>

#include "fake_runner.hpp"

namespace harness {
namespace {

using Names = std::vector<std::string>;

GameResult ending(Reason reason, double cpu_ms = 1) {
    return {{verdict_for(reason, ""), {.cpu_ms = cpu_ms}}};
}

GameResult a_fails_test_two(const Game& game) {
    return ending(game.solution->name == "a" && game.test.name == "2" ? Reason::rejected
                                                                      : Reason::accepted);
}

Names listed_runs(unsigned workers, const JudgingOptions& options) {
    ListedRuns sink;
    judge_tests(fake_session(sink, workers, a_fails_test_two), options);
    return sink.names;
}

TEST(JudgeTests, ListsRunsInOrderWhateverTheWorkers) {
    for (const unsigned workers : {1, 4})
        EXPECT_EQ(listed_runs(workers, {}), (Names{"a1", "a2", "a3", "b1", "b2", "b3"}));
}

TEST(JudgeTests, FailFastStopsOnlyTheSolutionThatFailed) {
    for (const unsigned workers : {1, 4})
        EXPECT_EQ(listed_runs(workers, {.fail_fast = true}), (Names{"a1", "a2", "b1", "b2", "b3"}));
}

TEST(JudgeTests, ShardsTakeTurns) {
    EXPECT_EQ(listed_runs(1, {.selection = {.shard = {2, 2}}}), (Names{"a2", "b1", "b3"}));
}

TEST(JudgeTests, ANearMissIsPlayedAgainAndTheSecondGameCounts) {
    ListedRuns sink;
    std::atomic<int> games = 0;
    const auto slow_once = [&](const Game& game) {
        const bool slow = game.solution->name == "a" && game.test.name == "1" && games++ == 0;
        return slow ? ending(Reason::cpu_time, 2050) : ending(Reason::accepted);
    };
    const auto runs = judge_tests(fake_session(sink, 2, slow_once), {});
    EXPECT_EQ(games, 2);
    EXPECT_TRUE(runs.at(0).borderline);
    EXPECT_TRUE(runs.at(0).verdict.accepted());
}

}  // namespace
}  // namespace harness
