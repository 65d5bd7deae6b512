// A walk proves something only if the same history always leads to the same next step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "search/branches.hpp"

namespace harness::inline search {

struct Inconsistency {
    enum class Culprit : std::uint8_t { solution, picks };

    Culprit culprit = Culprit::solution;
    std::size_t line = 0;  // of the solution's, from 1
};
constexpr auto names_of(Inconsistency::Culprit) { return std::array{"solution", "picks"}; }

// Compares a game played from `path` with an earlier one that went at least partly the same way.
std::optional<Inconsistency> find_inconsistency(const Line& earlier, const Path& path,
                                                const Trial& trial);

}  // namespace harness::inline search
