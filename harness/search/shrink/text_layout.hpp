// A test's text as lines of words, and guesses at which numbers in it count what.
// A wrong guess costs only a game: the validator refuses what comes of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace harness::inline search {

using WordGrid = std::vector<std::vector<std::string>>;

WordGrid grid_of(std::string_view text);
std::string text_of(const WordGrid& grid);
// Only in its plain form: "007" and "+7" are words.
std::optional<std::int64_t> integer_in(const std::string& word);

// Items that can be deleted: some lines, some words of a line, or the letters of a word.
struct Sequence {
    enum class Of : std::uint8_t { lines, words, letters };

    Of of = Of::lines;
    std::size_t line = 0;
    std::size_t word = 0;
    std::size_t size = 0;
};

// Sequences that lose items together, and the number that counts them, if any.
struct Dimension {
    std::vector<Sequence> sequences;
    bool counted = false;
    std::size_t count_line = 0;
    std::size_t count_word = 0;
};

// What the number at this place might count.
std::vector<Dimension> dimensions_counted_by(const WordGrid& grid, std::size_t line,
                                             std::size_t word);

// Without items [from, from + count) of each sequence. With `renumber`, the numbers left in them
// close ranks, as a permutation's or a tree's must.
WordGrid without_items(WordGrid grid, const Dimension& dimension, std::size_t from,
                       std::size_t count, bool renumber);

}  // namespace harness::inline search
