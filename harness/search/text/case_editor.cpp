#include "search/text/case_editor.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "search/text/outline.hpp"
#include "search/text/values.hpp"
#include "text/words.hpp"

namespace harness::inline search {
namespace {

using Of = Sequence::Of;
using Line = std::vector<std::string>;

constexpr std::uint64_t largest_count = 1'000'000;
constexpr std::size_t most_cells = 4'000'000;

// One edit of one case.
class Edit {
public:
    Edit(WordGrid& grid, ValueMaker maker, std::uint64_t most_size)
        : grid_(grid),
          maker_(std::move(maker)),
          dice_(maker_.dice),
          most_size_(std::min(most_size, largest_count)),
          outline_(outline_of(grid, maker_.cautious ? 40 : 1 + dice_.below(8), dice_)) {
        for (const Block& block : outline_) {
            if (block.length || block.items.size > 6) continue;
            for (std::size_t word = 0; word < block.items.size; ++word) {
                const std::int64_t value = integer_in(grid_[block.items.line][word]).value_or(-1);
                if (value < 0) continue;
                places_.push_back({block.items.line, word});
                maker_.counts.push_back({value, value});
            }
        }
    }

    void make() {
        if (outline_.empty()) return;
        const std::uint64_t way = dice_.below(10);
        // A case far below the size that is asked for should mostly grow.
        const bool dwarfed = most_size_ > 64 && most_size_ > 8 * words_in_all();
        if ((way < 3 || (dwarfed && way < 8)) && resize()) return;
        const Block& block = outline_[dice_.below(outline_.size())];
        if (way < 5 && block.length)
            return replace(block, redrawn(block, block.items.size, width_of(block)));
        if (way == 5 && block.items.size > 1 && block.items.of != Of::letters)
            return move_item(block);
        if (way == 6 && block.items.of == Of::lines && redraw_column(block)) return;
        edit_word(block);
    }

private:
    std::size_t words_in_all() const {
        std::size_t words = 0;
        for (const Line& line : grid_) words += line.size();
        return words;
    }

    WordGrid lines_of(const Block& block) const {
        const auto lines = std::span(grid_).subspan(block.items.line, block.lines());
        return {lines.begin(), lines.end()};
    }

    void replace(const Block& block, WordGrid lines) {
        const auto first = grid_.begin() + static_cast<std::ptrdiff_t>(block.items.line);
        grid_.insert(grid_.erase(first, first + static_cast<std::ptrdiff_t>(block.lines())),
                     std::move_iterator(lines.begin()), std::move_iterator(lines.end()));
    }

    std::size_t width_of(const Block& block) const {
        const Line& first = grid_[block.items.line];
        return first.size() == 1 ? first[0].size() : first.size();
    }

    WordGrid redrawn(const Block& block, std::size_t size, std::size_t width) {
        const WordGrid old = lines_of(block);
        if (block.items.of == Of::letters) return {{maker_.letters_like(old[0][0], size)}};
        if (block.items.of == Of::words) {
            Line line = maker_.column_like(
                {old[0].begin() + static_cast<std::ptrdiff_t>(block.items.word), old[0].end()},
                size);
            if (block.items.word > 0) line.insert(line.begin(), std::to_string(size));
            return {line};
        }
        if (!block.width) return maker_.rows_like(old, size);
        Line cells;
        for (const Line& row : old) cells.insert(cells.end(), row.begin(), row.end());
        WordGrid rows(size);
        if (old[0].size() == 1 && (old[0][0].size() > 1 || !integer_in(old[0][0]))) {
            std::string letters;
            for (const std::string& cell : cells) letters += cell;
            letters = maker_.letters_like(letters, size * width);
            for (std::size_t i = 0; i < size; ++i) rows[i] = {letters.substr(i * width, width)};
        } else {
            cells = maker_.column_like(cells, size * width);
            for (std::size_t i = 0; i < cells.size(); ++i)
                rows[i / width].push_back(std::move(cells[i]));
        }
        return rows;
    }

    // The old items, less some or with some repeated, so that what they showed may survive.
    WordGrid stretched(const Block& block, std::size_t size) {
        const auto stretch = [&](auto items) {
            const std::size_t from = dice_.below(items.size());
            const std::size_t excess = items.size() - std::min(size, items.size());
            items.erase(items.begin() + std::min(from, size),
                        items.begin() + std::min(from, size) + excess);
            for (std::size_t i = from; items.size() < size; ++i) items.push_back(items[i]);
            return items;
        };
        const WordGrid old = lines_of(block);
        if (block.items.of == Of::lines) return stretch(old);
        return {block.items.of == Of::words ? stretch(old[0]) : Line{stretch(old[0][0])}};
    }

    std::int64_t new_count(std::int64_t old) {
        const auto most = static_cast<std::int64_t>(most_size_);
        std::vector<std::int64_t> bounds = maker_.constants;
        std::erase_if(bounds,
                      [&](std::int64_t bound) { return bound > most || 16 * bound < most; });
        const std::uint64_t way = dice_.below(4);
        if (way == 0 && !bounds.empty()) return bounds[dice_.below(bounds.size())];
        if (way == 1)
            return std::clamp<std::int64_t>(old + static_cast<std::int64_t>(dice_.below(5)) - 2, 0,
                                            std::max(most, old));
        return 1 +
               static_cast<std::int64_t>(dice_.below(way == 2 ? most_size_ : most_size_ / 2 + 1));
    }

    bool governs(const Count& place) const {
        return std::ranges::any_of(outline_, [&](const Block& block) {
            return (block.length && block.length->same_place(place)) ||
                   (block.width && block.width->same_place(place));
        });
    }

    // Gives some counts new values. A number that counts nothing, such as a graph's nodes, may
    // bound other values, so it changes along with them.
    bool resize() {
        if (std::ranges::none_of(places_, [&](const Count& place) { return governs(place); }))
            return resize_uncounted();
        const std::size_t chosen = dice_.below(places_.size());
        const std::int64_t size = new_count(maker_.counts[chosen].before);
        const bool together = dice_.below(2) == 0;
        for (std::size_t i = 0; i < places_.size(); ++i) {
            std::int64_t& now = maker_.counts[i].now;
            if (i == chosen) now = size;
            if (i != chosen && together && (governs(places_[i]) || dice_.below(2) == 0)) {
                now = dice_.below(2) == 0
                          ? new_count(now)
                          : std::max<std::int64_t>(
                                1, size - static_cast<std::int64_t>(dice_.below(2)));
            }
        }
        for (std::size_t i = 0; i < places_.size(); ++i) {
            Resized& count = maker_.counts[i];
            if (governs(places_[i]))
                count.now = std::min(count.now, std::max<std::int64_t>(count.before, most_size_));
        }
        const auto length_by = [&](const std::optional<Count>& count, std::size_t old) {
            for (std::size_t i = 0; count && i < places_.size(); ++i) {
                if (count->same_place(places_[i]))
                    return static_cast<std::size_t>(
                        std::max<std::int64_t>(0, maker_.counts[i].now + count->offset));
            }
            return old;
        };
        const bool afresh = maker_.cautious || size > 64 || dice_.below(3) != 0;
        for (const Block& block : outline_) {
            const std::size_t width = block.items.of == Of::lines ? width_of(block) : 1;
            if (length_by(block.length, 1) * length_by(block.width, width) > most_cells)
                return false;
        }
        for (std::size_t i = 0; i < places_.size(); ++i)
            grid_[places_[i].line][places_[i].word] = std::to_string(maker_.counts[i].now);
        for (auto block = outline_.rbegin(); block != outline_.rend(); ++block) {
            if (!block->length) continue;
            const std::size_t length = length_by(block->length, block->items.size);
            const std::size_t width = length_by(block->width, width_of(*block));
            if (afresh || block->width || block->items.word > 0) {
                replace(*block, redrawn(*block, length, width));
            } else {
                replace(*block, stretched(*block, length));
            }
        }
        return true;
    }

    // A line, or a word, whose length nothing states.
    bool resize_uncounted() {
        Line& line = grid_[dice_.below(grid_.size())];
        if (maker_.cautious || line.empty()) return false;
        const auto size =
            static_cast<std::size_t>(std::max<std::int64_t>(1, new_count(std::ssize(line))));
        std::string& word = line[dice_.below(line.size())];
        if (line.size() > 2 && dice_.below(2) == 0) {
            const bool counted = integer_in(line[0]) == std::ssize(line) - 1;
            line = maker_.column_like({line.begin() + (counted ? 1 : 0), line.end()}, size);
            if (counted) line.insert(line.begin(), std::to_string(size));
            return true;
        }
        if (integer_in(word) && dice_.below(4) != 0) return false;
        word = maker_.letters_like(word, size);
        return true;
    }

    void move_item(const Block& block) {
        const auto move = [&](auto items) {
            auto& to = items[dice_.below(items.size())];
            auto& from = items[dice_.below(items.size())];
            maker_.cautious || dice_.below(3) != 0 ? std::swap(to, from) : void(to = from);
        };
        if (block.items.of == Of::lines)
            return move(std::span(grid_).subspan(block.items.line, block.lines()));
        if (block.length || !maker_.cautious)
            move(std::span(grid_[block.items.line]).subspan(block.items.word));
    }

    bool redraw_column(const Block& block) {
        const WordGrid rows = redrawn(block, block.items.size, width_of(block));
        if (maker_.cautious || rows[0].empty()) return false;
        const std::size_t at = dice_.below(rows[0].size());
        for (std::size_t i = 0; i < rows.size(); ++i) {
            Line& row = grid_[block.items.line + i];
            if (row.size() == rows[i].size() && at < row.size()) row[at] = rows[i][at];
        }
        return true;
    }

    void edit_word(const Block& block) {
        // One value alone may break a rule that only a whole column shows.
        if (maker_.cautious && block.length)
            return replace(block, redrawn(block, block.items.size, width_of(block)));
        const std::size_t line = block.items.line + dice_.below(block.lines());
        if (grid_[line].size() <= block.items.word) return;
        const std::size_t at =
            block.items.word + dice_.below(grid_[line].size() - block.items.word);
        if (governs({line, at})) return void(resize());
        Line peers = block.length ? grid_[line] : Line{grid_[line][at]};
        if (block.items.of == Of::lines) {
            peers.clear();
            for (const Line& row : std::span(grid_).subspan(block.items.line, block.lines())) {
                if (at < row.size()) peers.push_back(row[at]);
            }
        }
        if (!block.length && maker_.cautious && dice_.below(2) == 0) peers = grid_[line];
        grid_[line][at] = maker_.word_near(grid_[line][at], peers);
    }

    WordGrid& grid_;
    ValueMaker maker_;
    Dice& dice_;
    std::uint64_t most_size_;
    Outline outline_;
    std::vector<Count> places_;  // of maker_.counts
};

// Keeps one case, or a few, and edits some of them.
WordGrid edited_cases(const std::vector<WordGrid>& old, const ValueMaker& maker,
                      std::uint64_t most_size) {
    Dice& dice = maker.dice;
    const std::uint64_t way = dice.below(4);
    const std::size_t count =
        way == 0   ? 1
        : way == 1 ? old.size()
                   : 1 + dice.below(std::min<std::uint64_t>(most_size, way == 2 ? 3 : 1000));
    WordGrid grid{{std::to_string(count)}};
    const std::size_t chosen = dice.below(count);
    for (std::size_t i = 0; i < count; ++i) {
        WordGrid one = old[way == 1 ? i : dice.below(old.size())];
        if (i == chosen || way > 1)
            Edit(one, maker, std::max<std::uint64_t>(most_size / count, 4)).make();
        if (grid.size() + one.size() > most_cells) break;
        grid.insert(grid.end(), one.begin(), one.end());
    }
    return grid;
}

}  // namespace

CaseEditor::CaseEditor(std::vector<std::string> tests, std::vector<std::int64_t> constants,
                       Vouched vouched)
    : tests_(std::move(tests)), constants_(std::move(constants)), vouched_(vouched) {
    std::erase_if(constants_, [](std::int64_t value) { return value < 2; });
    for (const std::string& test : tests_) {
        for (const std::string& word : words_of(test)) {
            least_ = std::min(least_, integer_in(word).value_or(least_));
            greatest_ = std::max(greatest_, integer_in(word).value_or(greatest_));
        }
    }
}

bool CaseEditor::stays_within_tests(const std::string& text) const {
    return std::ranges::all_of(words_of(text), [&](const std::string& word) {
        const auto value = integer_in(word);
        return !value || (least_ <= *value && *value <= greatest_);
    });
}

std::string CaseEditor::edited(const std::string& text, std::uint64_t most_size, Dice& dice) const {
    constexpr int most_tries = 20;
    const bool cautious = vouched_ == Vouched::by_nothing;
    if (cautious)
        most_size = std::min<std::uint64_t>(most_size, std::max<std::int64_t>(greatest_, 1));
    const ValueMaker maker{dice, constants_, cautious};
    for (int i = 0; i < most_tries; ++i) {
        WordGrid grid = grid_of(text);
        do {
            // "1 / 3 / 1 2 3" may be one case of many, but "n / rows" seldom splits into n cases.
            const bool split = cautious || dice.below(5) != 0;
            const auto cases =
                split ? cases_in(grid, cautious ? 10 : 2, dice) : std::vector<WordGrid>();
            if (cases.empty()) {
                Edit(grid, maker, most_size).make();
            } else {
                grid = edited_cases(cases, maker, most_size);
            }
        } while (dice.below(4) == 0 && most_size < 1000);
        std::string result = text_of(grid);
        if (result != text && (!cautious || stays_within_tests(result))) return result;
    }
    return text;
}

std::string CaseEditor::fresh(std::uint64_t most_size, Dice& dice) const {
    return edited(tests_[dice.below(tests_.size())], most_size, dice);
}

}  // namespace harness::inline search
