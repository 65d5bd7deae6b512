#include "integergame/strategy.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

namespace {

using namespace integergame;

// Knows only the rules, and tries every y up to just over twice the spread of the piles.
bool first_wins_within(int turns, const Position& position) {
    if (turns == 0) return false;
    const auto [least, most] = std::minmax_element(position.piles.begin(), position.piles.end());
    for (long long y = 1; y <= 2 * (*most - *least) + 1; ++y) {
        bool escapes = false;
        for (int pile = 0; pile < 3 && !escapes; ++pile) {
            const Position next = position.after(pile, y);
            escapes = pile != position.last && !next.lost() && !first_wins_within(turns - 1, next);
        }
        if (!escapes) return true;
    }
    return false;
}

int searched_distance(const Position& position) {
    int turns = 1;
    while (turns < 4 && !first_wins_within(turns, position)) ++turns;
    return turns;
}

void for_each_position(int most, const std::function<void(const Position&)>& visit) {
    for (int code = 0; code < most * most * most * 4; ++code) {
        const int piles = code / 4;
        const Position position{
            {piles % most + 1, piles / most % most + 1, piles / most / most + 1}, code % 4 - 1};
        if (!position.lost()) visit(position);
    }
}

int longest_game(const Position& position) {
    const long long y = winning_move(position);
    EXPECT_TRUE(1 <= y && y <= most_y) << y;
    int longest = 0;
    for (const int pile : safe_replies(position, y)) {
        longest = std::max(longest, longest_game(position.after(pile, y)));
    }
    return longest + 1;
}

TEST(IntegerGame, distance_to_a_loss_agrees_with_brute_force) {
    int positions = 0;
    for_each_position(10, [&](const Position& position) {
        ++positions;
        EXPECT_EQ(turns_until_second_loses(position), searched_distance(position))
            << testing::PrintToString(position.piles) << " after pile " << position.last;
    });
    EXPECT_EQ(positions, 2880);
}

TEST(IntegerGame, replies_are_all_the_safe_piles_with_the_longest_lived_first) {
    for_each_position(5, [](const Position& position) {
        for (long long y = 1; y <= 6; ++y) {
            std::vector<int> expected;
            for (int pile = 0; pile < 3; ++pile) {
                if (pile != position.last && !position.after(pile, y).lost())
                    expected.push_back(pile);
            }
            std::stable_sort(expected.begin(), expected.end(), [&](int one, int other) {
                return searched_distance(position.after(one, y)) >
                       searched_distance(position.after(other, y));
            });
            EXPECT_EQ(safe_replies(position, y), expected);
        }
    });
}

TEST(IntegerGame, the_judge_wins_as_first_in_three_turns_within_the_cap_on_y) {
    const long long sizes[] = {1, 2, 3, most_start / 2, most_start - 1, most_start};
    for_each_position(6, [&](const Position& small) {
        const auto [a, b, c] = small.piles;
        EXPECT_EQ(longest_game({{sizes[a - 1], sizes[b - 1], sizes[c - 1]}}), 3);
    });
}

}  // namespace
