#include "search/guide/patterns.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

#include "search/dice.hpp"
#include "search/trial.hpp"

namespace harness::inline search {
namespace {

// How many buckets GCC's unordered containers have, as they grow from empty.
constexpr std::array<std::uint64_t, 16> bucket_counts{13,    29,     59,     127,   257,   541,
                                                      1109,  2357,   5087,   10273, 20753, 42043,
                                                      85229, 172933, 351061, 712697};

// Gives an item's height among the others, from 0 to `top`.
struct Profile {
    std::function<std::uint64_t(std::uint64_t at)> height;
    std::uint64_t top = 1;
};

Profile some_profile(std::uint64_t count, Dice& dice) {
    const std::uint64_t last = count - 1;
    const std::uint64_t period = 2 + dice.below(dice.below(2) == 0 ? 3 : 30);
    const std::uint64_t salt = dice.roll();
    const auto root = std::uint64_t{1} << (std::bit_width(count) / 2U);
    switch (dice.below(13)) {
        case 0:
        case 1:
            return {[](std::uint64_t) { return 0; }};
        case 2:
        case 3:
        case 4:
            return {[](std::uint64_t at) { return at; }, last};
        case 5:  // organ pipes
            return {[=](std::uint64_t at) { return std::min(2 * at, 2 * (last - at) + 1); }, last};
        case 6:  // from both ends inward
            return {[=](std::uint64_t at) { return at % 2 == 0 ? at / 2 : last - at / 2; }, last};
        case 7:
            return {[=](std::uint64_t at) { return at % period; }, period - 1};
        case 8:
            return {[=](std::uint64_t at) { return stirred(salt, at) % period; }, period - 1};
        case 9:  // stairs; as parents, a tree of that degree
            return {[=](std::uint64_t at) { return at / period; }, last / period};
        case 10:  // a square of teeth
            return {[=](std::uint64_t at) { return at % root; }, root - 1};
        case 11:  // Thue-Morse
            return {[](std::uint64_t at) { return std::popcount(at) % 2; }};
        default: {  // one step: after the first item, in the middle, or before the last
            const std::uint64_t step = std::array{std::uint64_t{1}, count / 2, last}.at(salt % 3);
            return {[=](std::uint64_t at) { return at < step ? 0 : 1; }};
        }
    }
}

// Packed against an end of the range, or spread over all of it; upright, or upside down.
void write_profile(std::span<Pick> column, Dice& dice) {
    const Profile profile = some_profile(column.size(), dice);
    const std::uint64_t top = std::max<std::uint64_t>(profile.top, 1);
    const bool spread = dice.below(3) == 0;
    const bool from_the_top = dice.below(2) == 0;
    const bool backward = dice.below(3) == 0;
    for (std::size_t at = 0; at < column.size(); ++at) {
        Pick& pick = column[at];
        const std::uint64_t span = distance_up(pick.lo, pick.hi);
        std::uint64_t offset = profile.height(backward ? column.size() - 1 - at : at);
        if (spread || top > span) {
            offset = offset == top ? span : span / top * offset + span % top * offset / top;
        }
        offset = std::min(offset, span);
        pick.value = from_the_top ? lowered(pick.hi, offset) : raised(pick.lo, offset);
    }
}

// As many keys as keep a hash table at one size, all in one bucket, over and over.
void write_multiples(std::span<Pick> column, Dice& dice) {
    const auto most = static_cast<std::uint64_t>(std::max<std::int64_t>(column.front().hi, 0));
    std::uint64_t step = bucket_counts.front();
    for (std::size_t i = 1; i < bucket_counts.size(); ++i) {
        const std::uint64_t keys = std::min(column.size() / 2, most / bucket_counts.at(i));
        if (keys > bucket_counts.at(i - 1)) step = bucket_counts.at(i);
    }
    if (dice.below(3) == 0) step = std::bit_floor(std::max<std::uint64_t>(most / column.size(), 2));
    const std::uint64_t keys = std::clamp<std::uint64_t>(most / step, 1, step);
    for (std::size_t at = 0; at < column.size(); ++at) {
        column[at].value = static_cast<std::int64_t>(step * (1 + at % keys));
    }
}

// Powers of two, or Fibonacci numbers, starting over at the end of the range.
void write_growth(std::span<Pick> column, Dice& dice) {
    const bool doubling = dice.below(2) == 0;
    std::uint64_t before = 1;
    std::uint64_t value = 1;
    for (Pick& pick : column) {
        if (value > static_cast<std::uint64_t>(std::max<std::int64_t>(pick.hi, 1))) {
            before = value = 1;
        }
        pick.value = static_cast<std::int64_t>(value);
        value += doubling ? value : before;
        before = static_cast<std::uint64_t>(pick.value);
    }
}

}  // namespace

void write_pattern(std::span<Pick> column, std::uint64_t seed) {
    if (column.empty()) return;
    Dice dice(seed);
    const std::uint64_t kind = dice.below(12);
    if (kind == 0) {
        write_multiples(column, dice);
    } else if (kind == 1) {
        write_growth(column, dice);
    } else {
        write_profile(column, dice);
    }
    for (Pick& pick : column) pick.value = std::clamp(pick.value, pick.lo, pick.hi);
}

}  // namespace harness::inline search
