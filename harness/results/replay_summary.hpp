// What `replay` and `play` add to a report, which has their one run.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/verdict.hpp"
#include "transcript/divergence.hpp"
#include "transcript/recording.hpp"

namespace harness::inline results {

enum class ReplayMode { recorded, live, judge, statement, play };
constexpr auto names_of(ReplayMode) {
    return std::array{"recorded", "live", "judge", "statement", "play"};
}

struct ReplaySummary {
    ReplayMode mode = ReplayMode::recorded;
    std::optional<Divergence> divergence;
    bool verdict_is_recorded = false;  // it is the log's, not a judge's
    std::optional<VerdictKind> logged_verdict;
    std::size_t games = 1;
    std::vector<std::string> remarks;
    std::string command;                    // for a rematch, where that would say more
    std::shared_ptr<const Recording> game;  // as it went this time
};

}  // namespace harness::inline results
