#include "search/text/outline.hpp"

#include <algorithm>
#include <span>

namespace harness::inline search {
namespace {

using Of = Sequence::Of;

constexpr std::size_t longest_header = 6;
constexpr std::size_t most_counts = 12;
constexpr std::size_t most_blocks_in_a_case = 6;

class OutlineReader {
public:
    OutlineReader(const WordGrid& grid, std::size_t line, Dice& dice)
        : grid_(grid), dice_(dice), line_(line) {}

    std::size_t line() const { return line_; }
    bool done() const { return line_ >= grid_.size(); }

    Block next() {
        const std::vector<Block> fitting = blocks_that_fit();
        const std::size_t words = grid_[line_].size();
        // A short line may be a header although something could count it.
        const bool header = fitting.empty() || (words <= longest_header && dice_.below(5) == 0);
        const Block block =
            header ? Block{{Of::words, line_, 0, words}} : fitting[dice_.below(fitting.size())];
        for (std::size_t word = 0; header && words <= longest_header && word < words; ++word) {
            if (integer_in(grid_[line_][word]).value_or(-1) >= 0) counts_.push_back({line_, word});
        }
        if (counts_.size() > most_counts) counts_.erase(counts_.begin() + longest_header);
        line_ += block.lines();
        return block;
    }

private:
    std::int64_t value_of(const Count& count) const {
        return std::min<std::int64_t>(integer_in(grid_[count.line][count.word]).value_or(0),
                                      INT32_MAX) +
               count.offset;
    }

    // Rows are alike, or each starts with a kind or a count that explains its own length.
    bool are_rows(std::size_t size) const {
        const auto rows = std::span(grid_).subspan(line_, size);
        if (rows[0].empty()) return false;
        const auto alike = [&](const auto& row) { return row.size() == rows[0].size(); };
        return std::ranges::all_of(rows, alike) || line_ + size == grid_.size() ||
               std::ranges::all_of(rows, counts_itself);
    }

    static bool counts_itself(const std::vector<std::string>& row) {
        return !row.empty() && integer_in(row[0]) == std::ssize(row) - 1;
    }

    // Another count if one fits, so that a 3 by 3 grid is mostly read as n by m.
    std::optional<Count> width_of(std::size_t size, const Count& length) const {
        const std::vector<std::string>& first = grid_[line_];
        const std::size_t width = first.size() == 1 ? first[0].size() : first.size();
        const auto as_wide = [&](const auto& row) {
            return row.size() == first.size() && (row.size() != 1 || row[0].size() == width);
        };
        if (!std::ranges::all_of(std::span(grid_).subspan(line_, size), as_wide))
            return std::nullopt;
        std::optional<Count> found;
        for (const Count& count : counts_) {
            if (value_of(count) == static_cast<std::int64_t>(width) &&
                (!found || !count.same_place(length)))
                found = count;
        }
        const bool may_be_chance = width <= 3 && (first.size() > 1 || integer_in(first[0]));
        return may_be_chance && dice_.below(3) != 0 ? std::nullopt : found;
    }

    std::vector<Block> blocks_that_fit() const {
        const std::vector<std::string>& words = grid_[line_];
        std::vector<Block> found;
        for (Count count : counts_) {
            for (const int offset : {0, -1}) {
                count.offset = offset;
                if (value_of(count) < 1) continue;
                const auto size = static_cast<std::size_t>(value_of(count));
                if (size == words.size()) found.push_back({{Of::words, line_, 0, size}, count});
                if (words.size() == 1 && words[0].size() == size &&
                    (size > 3 || !integer_in(words[0]))) {
                    found.push_back({{Of::letters, line_, 0, size}, count});
                }
                if (line_ + size <= grid_.size() && are_rows(size)) {
                    found.push_back({{Of::lines, line_, 0, size}, count, width_of(size, count)});
                }
            }
        }
        if (words.size() > 2 && counts_itself(words))
            found.push_back({{Of::words, line_, 1, words.size() - 1}, Count{line_, 0}});
        return found;
    }

    const WordGrid& grid_;
    Dice& dice_;
    std::size_t line_;
    std::vector<Count> counts_;
};

// Few blocks are simple; so is a count that is exact, and that governs nothing else.
std::size_t complexity_of(const WordGrid& grid, const Outline& outline) {
    std::size_t sum = 0;
    for (auto block = outline.begin(); block != outline.end(); ++block) {
        sum += block->length ? 4 : 5 + block->items.size;
        if (!block->length) continue;
        const auto shares = [&](const Block& other) {
            return other.length && other.length->same_place(*block->length);
        };
        sum += (block->length->offset != 0 ? 1 : 0) +
               (std::any_of(outline.begin(), block, shares) ? 1 : 0);
        if (grid[block->items.line].size() != grid[block->items.line + block->lines() - 1].size())
            sum += 6;
    }
    return sum;
}

// Each case has as many blocks as the others, and they start alike.
std::vector<WordGrid> split_into(const WordGrid& grid, std::size_t cases, std::size_t blocks,
                                 Dice& dice) {
    std::vector<WordGrid> parts;
    std::size_t line = 1;
    while (parts.size() < cases) {
        std::size_t end = 0;
        // A case that is read wrongly seldom ends where another seems to start.
        for (int attempt = 0; attempt < 8 && end == 0; ++attempt) {
            OutlineReader reader(grid, line, dice);
            std::size_t read = 0;
            for (; read < blocks && !reader.done(); ++read) reader.next();
            const bool last = parts.size() + 1 == cases;
            if (read == blocks && last == reader.done() &&
                (last || grid[reader.line()].size() == grid[1].size()))
                end = reader.line();
        }
        if (end == 0) return {};
        parts.emplace_back(grid.begin() + static_cast<std::ptrdiff_t>(line),
                           grid.begin() + static_cast<std::ptrdiff_t>(end));
        line = end;
    }
    return parts;
}

}  // namespace

Outline outline_of(const WordGrid& grid, unsigned tries, Dice& dice) {
    Outline best;
    std::size_t least = SIZE_MAX;
    for (unsigned i = 0; i < tries; ++i) {
        Outline outline;
        for (OutlineReader reader(grid, 0, dice); !reader.done();) outline.push_back(reader.next());
        constexpr std::size_t most_weighed = 200;
        const std::size_t complexity =
            outline.size() > most_weighed ? SIZE_MAX - 1 : complexity_of(grid, outline);
        if (complexity >= least) continue;
        least = complexity;
        best = std::move(outline);
    }
    return best;
}

std::vector<WordGrid> cases_in(const WordGrid& grid, unsigned tries, Dice& dice) {
    if (grid.size() < 3 || grid[0].size() != 1) return {};
    const std::int64_t cases = integer_in(grid[0][0]).value_or(0);
    if (cases < 1 || 2 * cases >= std::ssize(grid)) return {};
    for (std::size_t blocks = 2; blocks <= most_blocks_in_a_case; ++blocks) {
        for (unsigned i = 0; i < tries; ++i) {
            std::vector<WordGrid> parts =
                split_into(grid, static_cast<std::size_t>(cases), blocks, dice);
            if (!parts.empty()) return parts;
        }
    }
    return {};
}

}  // namespace harness::inline search
