#include "search/consistency.hpp"

#include <algorithm>

namespace harness::inline search {
namespace {

bool begins_with(const std::vector<Pick>& made, const std::vector<Pick>& asked) {
    return made.size() >= asked.size() && std::equal(asked.begin(), asked.end(), made.begin());
}

}  // namespace

std::optional<Inconsistency> find_inconsistency(const Line& earlier, const Path& path,
                                                const Trial& trial) {
    for (std::size_t i = 0; i < std::min(earlier.utterances.size(), trial.utterances.size()); ++i) {
        if (earlier.utterances[i].said == trial.utterances[i].said) continue;
        if (earlier.utterances[i].heard != trial.utterances[i].heard) break;
        return Inconsistency{Inconsistency::Culprit::solution, i + 1};
    }
    const Picks asked = picks_of(path);
    if (begins_with(trial.picks.case_picks, asked.case_picks) &&
        begins_with(trial.picks.replies, asked.replies)) {
        return std::nullopt;
    }
    return Inconsistency{Inconsistency::Culprit::picks};
}

}  // namespace harness::inline search
