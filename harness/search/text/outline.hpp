// One reading of a whole test: each line belongs to one block, and a block's length may be given by
// a number before it. Shrinking can try its guesses at a count one by one, but growing a test has
// to change all that a count governs at once. Small tests have several readings, so dice choose.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "search/dice.hpp"
#include "search/shrink/text_layout.hpp"

namespace harness::inline search {

// The number at this place, plus `offset`, is a length.
struct Count {
    std::size_t line = 0;
    std::size_t word = 0;
    int offset = 0;

    bool same_place(const Count& other) const { return line == other.line && word == other.word; }
};

struct Block {
    Sequence items;
    std::optional<Count> length;  // none: one line that nothing counts, whose numbers may be counts
    std::optional<Count> width;   // of rows: how many words each has, or letters if it has one

    std::size_t lines() const { return items.of == Sequence::Of::lines ? items.size : 1; }
};

using Outline = std::vector<Block>;

// The simplest of `tries` readings.
Outline outline_of(const WordGrid& grid, unsigned tries, Dice& dice);

// The cases of a file whose first line says how many there are; none if it is not one.
std::vector<WordGrid> cases_in(const WordGrid& grid, unsigned tries, Dice& dice);

}  // namespace harness::inline search
