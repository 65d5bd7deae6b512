#include "search/shrink/text_layout.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "text/words.hpp"

namespace harness::inline search {
namespace {

// How many of the sequences that fit a count are tried alone and in pairs.
constexpr std::size_t nearest_sequences = 4;

// A tree of n nodes has n - 1 edges or parents.
bool fits_count(std::size_t size, std::size_t count) {
    return size > 0 && (size == count || size + 1 == count);
}

// Lines of one shape, or else all the lines that are left.
std::optional<Sequence> rows_from(const WordGrid& grid, std::size_t line, std::size_t count) {
    std::size_t alike = 0;
    while (line + alike < grid.size() && alike < count &&
           grid[line + alike].size() == grid[line].size()) {
        ++alike;
    }
    for (const std::size_t size : {alike, grid.size() - line}) {
        if (fits_count(size, count)) return Sequence{Sequence::Of::lines, line, 0, size};
    }
    return std::nullopt;
}

std::vector<Sequence> sequences_of_size(const WordGrid& grid, std::size_t count_line,
                                        std::size_t count_word, std::size_t count) {
    std::vector<Sequence> found;
    for (std::size_t line = count_line; line < grid.size(); ++line) {
        const std::size_t first = line == count_line ? count_word + 1 : 0;
        const bool starts_rows = line > count_line && (line == count_line + 1 ||
                                                       grid[line].size() != grid[line - 1].size() ||
                                                       grid.size() - line == count);
        if (const auto rows = starts_rows ? rows_from(grid, line, count) : std::nullopt) {
            found.push_back(*rows);
        }
        if (fits_count(grid[line].size() - first, count)) {
            found.push_back({Sequence::Of::words, line, first, grid[line].size() - first});
        } else if (grid[line].size() == first + 1 && grid[line][first].size() == count) {
            found.push_back({Sequence::Of::letters, line, first, count});
        }
    }
    return found;
}

std::vector<std::string*> words_in(WordGrid& grid, const Sequence& sequence) {
    std::vector<std::string*> words;
    const std::size_t lines = sequence.of == Sequence::Of::lines ? sequence.size : 1;
    for (std::size_t line = sequence.line; line < sequence.line + lines; ++line) {
        // An edge's first two words are its ends; a third is a weight.
        const std::size_t end = sequence.of == Sequence::Of::lines ? 2 : SIZE_MAX;
        for (std::size_t at = sequence.word; at < std::min(end, grid[line].size()); ++at) {
            words.push_back(&grid[line][at]);
        }
    }
    return words;
}

void close_ranks(const std::vector<std::string*>& words, bool from_zero) {
    std::map<std::int64_t, std::int64_t> ranks;
    for (const std::string* word : words) {
        if (const auto value = integer_in(*word)) ranks[*value] = 0;
    }
    std::int64_t next = from_zero ? 0 : 1;
    for (auto& entry : ranks) entry.second = next++;
    for (std::string* word : words) {
        if (const auto value = integer_in(*word)) *word = std::to_string(ranks[*value]);
    }
}

template <typename Items>
void erase_part(Items& items, std::size_t from, std::size_t count) {
    from = std::min(from, items.size());
    const auto first = items.begin() + static_cast<std::ptrdiff_t>(from);
    items.erase(first, first + static_cast<std::ptrdiff_t>(std::min(count, items.size() - from)));
}

void delete_items(WordGrid& grid, Sequence sequence, std::size_t from, std::size_t count,
                  bool renumber) {
    if (sequence.line >= grid.size()) return;
    if (sequence.of == Sequence::Of::lines) {
        sequence.size = std::min(sequence.size, grid.size() - sequence.line);
    }
    count = std::min(count, sequence.size);
    from = std::min(from, sequence.size - count);
    std::vector<std::string>& line = grid[sequence.line];
    if (sequence.of == Sequence::Of::letters) {
        if (sequence.word < line.size()) erase_part(line[sequence.word], from, count);
        return;
    }
    bool from_zero = false;
    if (renumber) {
        for (const std::string* word : words_in(grid, sequence)) from_zero |= *word == "0";
    }
    if (sequence.of == Sequence::Of::lines) {
        erase_part(grid, sequence.line + from, count);
    } else {
        erase_part(line, sequence.word + from, count);
    }
    sequence.size -= count;
    if (renumber) close_ranks(words_in(grid, sequence), from_zero);
}

}  // namespace

WordGrid grid_of(std::string_view text) {
    WordGrid grid;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size() - 1);
        grid.push_back(words_of(text.substr(0, end + 1)));
        text.remove_prefix(end + 1);
    }
    return grid;
}

std::string text_of(const WordGrid& grid) {
    std::string text;
    for (const auto& line : grid) {
        for (std::size_t at = 0; at < line.size(); ++at) {
            if (at > 0) text += ' ';
            text += line[at];
        }
        text += '\n';
    }
    return text;
}

std::optional<std::int64_t> integer_in(const std::string& word) {
    std::int64_t value = 0;
    std::from_chars(word.data(), word.data() + word.size(), value);
    return std::to_string(value) == word ? std::optional(value) : std::nullopt;
}

std::vector<Dimension> dimensions_counted_by(const WordGrid& grid, std::size_t line,
                                             std::size_t word) {
    const std::int64_t count = integer_in(grid[line][word]).value_or(0);
    if (count < 1) return {};
    const auto all = sequences_of_size(grid, line, word, static_cast<std::size_t>(count));
    std::vector<Dimension> dimensions;
    const auto add = [&](std::vector<Sequence> sequences) {
        dimensions.push_back({std::move(sequences), true, line, word});
    };
    if (all.size() > 2) add(all);
    // The columns of a matrix, without its rows.
    std::vector<Sequence> across = all;
    std::erase_if(across, [](const Sequence& s) { return s.of == Sequence::Of::lines; });
    if (across.size() > 2 && across.size() < all.size()) add(across);
    for (std::size_t i = 0; i < std::min(all.size(), nearest_sequences); ++i) {
        add({all[i]});
        if (i + 1 < all.size()) add({all[i], all[i + 1]});
    }
    return dimensions;
}

WordGrid without_items(WordGrid grid, const Dimension& dimension, std::size_t from,
                       std::size_t count, bool renumber) {
    if (dimension.counted) {
        std::string& word = grid[dimension.count_line][dimension.count_word];
        word = std::to_string(integer_in(word).value_or(0) - static_cast<std::int64_t>(count));
    }
    // From the back, so that deleting lines moves none that is still to be edited.
    for (auto at = dimension.sequences.rbegin(); at != dimension.sequences.rend(); ++at) {
        delete_items(grid, *at, from, count, renumber);
    }
    return grid;
}

}  // namespace harness::inline search
