#include "search/mutate.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace harness::inline search {
namespace {

void set_within(Pick& pick, std::int64_t value) {
    pick.value = std::clamp(value, pick.lo, pick.hi);
}

// By a distance of any magnitude, so that both coarse and fine steps are common.
void nudge(Pick& pick, Dice& dice) {
    const auto bits =
        static_cast<std::uint64_t>(std::bit_width(distance_up(pick.lo, pick.hi) | 1U));
    const std::uint64_t step = 1 + dice.below(std::uint64_t{1} << dice.below(bits));
    if (dice.below(2) == 0) {
        pick.value = lowered(pick.value, std::min(step, offset_of(pick)));
    } else {
        pick.value = raised(pick.value, std::min(step, distance_up(pick.value, pick.hi)));
    }
}

// Sorted and constant runs are the worst case of many algorithms.
void reorder(std::span<Pick> run, Dice& dice) {
    std::vector<std::int64_t> values = values_of({run.begin(), run.end()});
    const std::uint64_t how = dice.below(3);
    if (how == 0) std::fill(values.begin(), values.end(), values.front());
    std::sort(values.begin(), values.end());
    if (how == 1) std::reverse(values.begin(), values.end());
    for (std::size_t i = 0; i < run.size(); ++i) set_within(run[i], values[i]);
}

void mutate_once(std::vector<Pick>& picks, Dice& dice) {
    // Early picks are sizes, which matter most.
    const std::size_t reach =
        dice.below(4) == 0 ? std::min<std::size_t>(3, picks.size()) : picks.size();
    const std::size_t at = dice.below(reach);
    Pick& pick = picks[at];
    Pick& other = picks[dice.below(picks.size())];
    const std::int64_t before = pick.value;
    switch (dice.below(10)) {
        case 0:
            pick.value = pick.lo;
            break;
        case 1:
            pick.value = pick.hi;
            break;
        case 2:
            pick.value = raised(pick.lo, dice.up_to(distance_up(pick.lo, pick.hi)));
            break;
        case 3:
            set_within(pick, other.value);
            break;
        case 4:
            set_within(pick, other.value);
            set_within(other, before);
            break;
        case 5:
            reorder(std::span(picks).subspan(at, 1 + dice.below(picks.size() - at)), dice);
            break;
        default:
            nudge(pick, dice);
    }
}

}  // namespace

Picks mutated(Picks picks, Dice& dice) {
    do {
        const bool replies =
            picks.case_picks.empty() || (!picks.replies.empty() && dice.below(2) == 0);
        mutate_once(replies ? picks.replies : picks.case_picks, dice);
    } while (dice.below(3) == 0);
    return picks;
}

}  // namespace harness::inline search
