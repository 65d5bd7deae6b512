#include "search/text/case_editor.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <set>

#include "search/shrink/text_layout.hpp"

namespace harness {
namespace {

std::size_t count_at(const WordGrid& grid, std::size_t line, std::size_t word = 0) {
    if (line >= grid.size() || word >= grid[line].size()) return 0;
    return std::max<std::int64_t>(0, integer_in(grid[line][word]).value_or(0));
}

// How many of 200 edits of `sample` are valid, and over twice its length.
int valid_and_larger(const std::string& sample, const std::function<bool(const WordGrid&)>& valid) {
    const CaseEditor editor({sample}, {100}, Vouched::by_validator);
    Dice dice(1);
    int found = 0;
    for (int i = 0; i < 200; ++i) {
        const std::string text = editor.fresh(30, dice);
        found += text.size() > 2 * sample.size() && valid(grid_of(text)) ? 1 : 0;
    }
    return found;
}

TEST(CaseEditor, GrowsAPermutation) {
    const auto is_permutation = [](const WordGrid& grid) {
        std::set<std::size_t> values;
        for (std::size_t i = 0; i < count_at(grid, 0); ++i) values.insert(count_at(grid, 1, i));
        return grid.size() == 2 && !values.empty() && grid[1].size() == count_at(grid, 0) &&
               values.size() == grid[1].size() && *values.begin() == 1 &&
               *values.rbegin() == values.size();
    };
    EXPECT_GE(valid_and_larger("4\n2 4 1 3\n", is_permutation), 5);
}

TEST(CaseEditor, GrowsAGridWithOneStart) {
    const auto is_maze = [](const WordGrid& grid) {
        const auto as_wide = [&](const auto& row) {
            return row.size() == 1 && row[0].size() == count_at(grid, 0, 1);
        };
        return grid.size() == count_at(grid, 0) + 1 &&
               std::all_of(grid.begin() + 1, grid.end(), as_wide) &&
               std::ranges::count(text_of(grid), 'S') == 1;
    };
    EXPECT_GE(valid_and_larger("3 4\nS..#\n.#..\n....\n", is_maze), 5);
}

TEST(CaseEditor, GrowsTheCasesOfAMultiTestFile) {
    const auto is_whole = [](const WordGrid& grid) {
        bool whole = grid.size() == 1 + 2 * count_at(grid, 0);
        for (std::size_t line = 1; whole && line < grid.size(); line += 2)
            whole = grid[line + 1].size() == count_at(grid, line);
        return whole;
    };
    EXPECT_GE(valid_and_larger("2\n3\n1 2 3\n4\n5 1 2 2\n", is_whole), 20);
}

TEST(CaseEditor, KeepsAnyTextBoundedAndUnvouchedOnesWithinTheSample) {
    for (const char* sample :
         {"3\n1000000000 996\n1000000000 997\n", "2\n\n", "x\n", "0\n",
          "5 3\n1 2 3 4 5\n1 2 4\n2 3\n1 1 5\n", "2\n0.50 -1.25\n", "2 2\nab\nba\n"}) {
        Dice dice(2);
        std::string text = sample;
        const CaseEditor bold({sample}, {1'000'000'000}, Vouched::by_validator);
        for (int i = 0; i < 100; ++i) {
            text = bold.edited(i % 10 == 0 ? sample : text, 10, dice);
            ASSERT_LT(text.size(), 1'000'000U) << sample;
        }
    }
    const CaseEditor cautious({"4\n7 3 9 3\n"}, {1'000'000'000}, Vouched::by_nothing);
    Dice dice(3);
    for (int i = 0; i < 100; ++i) {
        const WordGrid grid = grid_of(cautious.fresh(100, dice));
        ASSERT_EQ(grid.at(1).size(), count_at(grid, 0));
        for (const std::string& word : grid[1])
            ASSERT_TRUE(integer_in(word) >= 3 && integer_in(word) <= 9) << word;
    }
}

}  // namespace
}  // namespace harness
