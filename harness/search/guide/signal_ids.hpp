// A signal's id says what it measures, and where.
#pragma once

#include <cstdint>

namespace harness::inline search {

enum class Aspect : std::uint8_t {
    // Of the whole game.
    measure,  // one of Measure
    regular,  // the same, among cases that follow a rule, and so carry to any size
    density,  // steps for each item of the case
    depth,
    replies,
    budget,
    bytes,
    answer,
    // Of one place in a program.
    edge,
    gap,
    bits,
    magnitude,
};

inline constexpr std::uint64_t whole_budget = 1 << 30;  // the value of one that is all spent

inline std::uint64_t signal_id(Aspect aspect, std::uint64_t place = 0) {
    return place << 8U | static_cast<std::uint64_t>(aspect);
}
inline Aspect aspect_of(std::uint64_t id) { return static_cast<Aspect>(id & 0xffU); }
inline bool is_of_whole_game(std::uint64_t id) { return aspect_of(id) < Aspect::edge; }

}  // namespace harness::inline search
