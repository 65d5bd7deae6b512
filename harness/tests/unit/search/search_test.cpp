#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>

#include "model/diagnostic.hpp"
#include "search/explore.hpp"
#include "search/reduce.hpp"
#include "search/stress.hpp"
#include "toy_game.hpp"

namespace harness {
namespace {

void rare_failure(Toy& toy) {
    toy.assume(toy.hidden(0, 2) != 0);
    toy.fail_if(toy.hidden(0, 300) == 7);
}

// 6 cases within bound 3. One that starts with `a` has 2^a lines.
void uneven_tree(Toy& toy) {
    const Values v = toy.array(2, 1, 1000);
    toy.assume(v[0] != v[1]);
    if (toy.trial.skipped()) return;
    for (std::int64_t i = 0; i < v[0]; ++i) toy.trial.cost[Measure::queries] += toy.reply(0, 1);
}

TEST(Stress, the_first_failure_does_not_depend_on_the_workers) {
    const Play play = play_by(rare_failure);
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const StressResult alone = stress({.seed = seed}, crew_of(1, play));
        const StressResult shared = stress({.seed = seed}, crew_of(5, play));
        EXPECT_EQ(shared.failing_game, alone.failing_game);
        EXPECT_EQ(shared.census.games, alone.failing_game);
        EXPECT_EQ(shared.failure.value().move.seed, alone.failure.value().move.seed);
    }
}

TEST(Stress, shards_play_each_game_once) {
    std::mutex mutex;
    std::multiset<std::string> names;
    const Play play = [&](const Move& move) {
        const std::lock_guard lock(mutex);
        names.insert(move.name);
        return Trial{};
    };
    for (std::uint64_t index = 1; index <= 3; ++index) {
        stress({.shard = {index, 3}, .budget = {.games = 100}}, crew_of(2, play));
    }
    EXPECT_EQ(names.size(), 100U);
    for (int game = 1; game <= 100; ++game) {
        EXPECT_EQ(names.count("game-" + std::to_string(game)), 1U);
    }
}

TEST(Stress, skipped_cases_are_not_games) {
    const Play play = play_by([](Toy& toy) { toy.assume(toy.hidden(0, 9) == 0); });
    const StressResult result = stress({.budget = {.games = 50}}, crew_of(2, play));
    EXPECT_EQ(result.census.games, 50U);
    EXPECT_GT(result.census.skipped, 200U);
}

TEST(Stress, ends_when_every_case_is_skipped) {
    const StressResult result =
        stress({}, crew_of(2, play_by([](Toy& toy) { toy.assume(false); })));
    EXPECT_TRUE(result.failure.value().trial.skipped());
    EXPECT_EQ(result.census.games, 0U);
}

TEST(Search, ctrl_c_keeps_the_games_played_and_proves_nothing) {
    std::atomic<int> left = 0;
    const Play wide = play_by([](Toy& toy) { toy.hidden(0, 1000); });
    const Play play = [&](const Move& move) {
        return --left < 0 ? throw Interrupted() : wide(move);
    };
    left = 40;
    EXPECT_EQ(stress({}, crew_of(3, play)).census.games, 40U);
    left = 40;
    EXPECT_EQ(maximize({}, Measure::queries, crew_of(1, play)).census.games, 40U);
    left = 40;
    EXPECT_FALSE(explore({}, crew_of(3, play)).coverage.finished);
}

TEST(Maximize, climbs_to_a_case_that_random_draws_miss) {
    const Play play = play_by([](Toy& toy) {
        const Values items = toy.array(14, 0, 1000000);
        std::uint64_t& inversions = toy.trial.cost[Measure::queries];
        for (std::size_t i = 0; i < items.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) inversions += items[j] > items[i] ? 1 : 0;
        }
        toy.fail_if(inversions == 14 * 13 / 2);
    });
    const StressPlan plan{.seed = 1, .budget = {.games = 5000}};
    EXPECT_FALSE(stress(plan, crew_of(1, play)).failure);
    const StressResult alone = maximize(plan, Measure::queries, crew_of(1, play));
    EXPECT_TRUE(alone.failure);
    EXPECT_EQ(maximize(plan, Measure::queries, crew_of(4, play)).failing_game, alone.failing_game);
}

TEST(Explore, counts_every_line_within_the_bound) {
    for (const int workers : {1, 4}) {
        const ExploreResult result = explore({.bound = 3}, crew_of(workers, play_by(uneven_tree)));
        EXPECT_TRUE(result.coverage.finished);
        EXPECT_TRUE(result.coverage.clipped);
        EXPECT_FALSE(result.coverage.inconsistency);
        EXPECT_EQ(result.coverage.cases, 6U);
        EXPECT_EQ(result.census.games, 2U * (2 + 4 + 8));
        EXPECT_EQ(result.census.skipped, 3U);
        EXPECT_EQ(result.census.worst[Measure::queries].replies, (Values{1, 1, 1}));
        EXPECT_EQ(result.census.worst[Measure::queries].game, 20U);
    }
}

TEST(Explore, a_budget_of_exactly_enough_games_finishes) {
    const Crew crew = crew_of(3, play_by(uneven_tree));
    EXPECT_TRUE(explore({.bound = 3, .budget = {.games = 28}}, crew).coverage.finished);
    const ExploreResult cut = explore({.bound = 3, .budget = {.games = 27}}, crew);
    EXPECT_FALSE(cut.coverage.finished);
    EXPECT_EQ(cut.census.games, 27U);
}

TEST(Explore, values_hidden_only_after_some_replies_are_walked_too) {
    const Play play = play_by([](Toy& toy) {
        if (toy.reply(0, 1) == 1) toy.fail_if(toy.hidden(0, 4) == 4);
    });
    EXPECT_EQ(explore({}, crew_of(2, play)).census.games, 6U);
}

TEST(Explore, shards_leave_no_gap_and_no_overlap) {
    const Play play = play_by(uneven_tree);
    for (const std::size_t wanted : {2, 7, 30, 1000}) {
        std::mutex mutex;
        std::multiset<std::string> names;
        const Play noting = [&](const Move& move) {
            const std::lock_guard lock(mutex);
            Trial trial = play(move);
            if (!move.name.empty() && !trial.skipped()) names.insert(move.name);
            return trial;
        };
        std::uint64_t cases = 0;
        for (std::uint64_t index = 1; index <= 3; ++index) {
            const ExplorePlan plan{4, cut_into_regions(wanted, 4, play), {index, 3}};
            cases += explore(plan, crew_of(2, noting)).coverage.cases;
        }
        EXPECT_EQ(cases, 12U);
        EXPECT_EQ(names.size(), 3U * (2 + 4 + 8 + 16));
        EXPECT_EQ(std::set(names.begin(), names.end()).size(), names.size());
    }
}

TEST(Explore, the_smallest_line_is_the_shortest_not_the_first) {
    const Play play = play_by([](Toy& toy) {
        for (int turn = 0; turn < 5; ++turn) {
            if (toy.reply(0, 2) == 2 && turn == 1) return toy.fail_if(true, "early");
        }
        toy.fail_if(true, "late");
    });
    const ExploreResult result = explore({}, crew_of(3, play));
    EXPECT_EQ(result.census.games, 1U);
    const Reduction smallest = reduce(result.failure.value(), {.walked_bound = no_bound}, play);
    EXPECT_EQ(values_of(smallest.playout.trial.picks.replies), (Values{0, 2}));
    EXPECT_EQ(smallest.minimality, Minimality::proven);
}

TEST(Explore, two_answers_to_one_history_are_noticed) {
    std::uint64_t calls = 0;
    const auto culprit = [](const Rules& rules) {
        return explore({}, crew_of(1, play_by(rules))).coverage.inconsistency.value().culprit;
    };
    EXPECT_EQ(culprit([&](Toy& toy) {
                  toy.trial.trace = {{0, ++calls}};
              }),
              Inconsistency::Culprit::solution);
    EXPECT_EQ(culprit([&](Toy& toy) { toy.reply(0, static_cast<std::int64_t>(++calls)); }),
              Inconsistency::Culprit::picks);
}

TEST(Explore, different_answers_to_different_histories_are_fine) {
    const Play play = play_by([](Toy& toy) {
        const auto reply = static_cast<std::uint64_t>(toy.reply(0, 5));
        toy.trial.trace = {{0, 9}, {reply + 1, reply}};
    });
    EXPECT_FALSE(explore({}, crew_of(2, play)).coverage.inconsistency);
}

TEST(Histogram, rows_are_round_and_lose_no_game) {
    Histogram histogram;
    for (std::uint64_t value = 0; value < 100000; ++value) histogram.add(value);
    EXPECT_LT(histogram.counts.size(), 400U);
    const auto rows = histogram.rows(5);
    ASSERT_EQ(rows.size(), 5U);
    for (const Histogram::Row& row : rows) {
        EXPECT_EQ(row.below - row.from, 20000U);
        EXPECT_EQ(row.games, 20000U);
    }
}

}  // namespace
}  // namespace harness
