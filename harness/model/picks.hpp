// The judge's choices: the hidden case, then its replies.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace harness::inline model {

struct Pick {
    std::int64_t lo = 0;
    std::int64_t hi = 0;
    std::int64_t value = 0;

    bool operator==(const Pick&) const = default;
};

// What an SDK program is told to pick. A listed value that is out of range gives `lo`.
// Past the end of a list it draws from that list's seed, or gives `lo` without one.
struct Steering {
    std::vector<std::int64_t> case_values;
    std::vector<std::int64_t> reply_values;
    std::optional<std::uint64_t> case_seed;
    std::optional<std::uint64_t> reply_seed;
    std::optional<std::uint64_t> solution_seed;  // decides the solution's own randomness
};

// What it did pick. Picks with lo == hi are not recorded.
struct Picks {
    std::vector<Pick> case_picks;
    std::vector<Pick> replies;
};

inline std::vector<std::int64_t> values_of(const std::vector<Pick>& picks) {
    std::vector<std::int64_t> values;
    values.reserve(picks.size());
    for (const Pick& pick : picks) values.push_back(pick.value);
    return values;
}

}  // namespace harness::inline model
