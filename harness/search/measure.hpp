// What a game can cost the solution.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace harness::inline search {

// In lines, microseconds, KiB and blocks that were run.
enum class Measure : std::uint8_t { queries, time, memory, steps };
constexpr auto names_of(Measure) { return std::array{"queries", "time", "memory", "steps"}; }
inline constexpr std::array all_measures{Measure::queries, Measure::time, Measure::memory,
                                         Measure::steps};

template <typename T>
struct PerMeasure {
    std::array<T, all_measures.size()> items{};

    T& operator[](Measure measure) { return items.at(static_cast<std::size_t>(measure)); }
    const T& operator[](Measure measure) const {
        return items.at(static_cast<std::size_t>(measure));
    }
};

}  // namespace harness::inline search
