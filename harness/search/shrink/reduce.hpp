// From a failure as it was found to the one that is reported: confirmed, shrunk, and confirmed
// again.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "search/budget.hpp"
#include "search/trial.hpp"

namespace harness::inline search {

inline constexpr std::uint64_t most_shrinking_games = 20000;

struct ReducePlan {
    Budget budget{.games = most_shrinking_games};
    bool validated = false;  // the game skips invalid texts, so a text may be edited
    // For the first failure of a walk with this bound: every line before it is known to pass.
    std::optional<std::uint64_t> walked_bound;
    std::function<void(const Trial&)> improved;  // told of the start, and of each step
};

struct Reduction {
    Playout playout;
    bool flaky = false;
    Minimality minimality = Minimality::unshrunk;
    std::uint64_t games = 0;
    std::uint64_t steps = 0;
};

// The result is the same with any number of workers.
Reduction reduce(Playout found, const ReducePlan& plan, const OnEveryWorker& on_every_worker);

}  // namespace harness::inline search
