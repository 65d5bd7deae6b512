#include "search/trial.hpp"

#include <compare>

namespace harness::inline search {
namespace {

std::strong_ordering shortlex(const std::vector<Pick>& a, const std::vector<Pick>& b) {
    if (a.size() != b.size()) return a.size() <=> b.size();
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (offset_of(a[i]) != offset_of(b[i])) return offset_of(a[i]) <=> offset_of(b[i]);
    }
    return std::strong_ordering::equal;
}

}  // namespace

Move repeat_of(const Playout& playout) {
    const Trial& trial = playout.trial;
    Move move{.seed = playout.move.seed};
    move.steering.case_values = values_of(trial.picks.case_picks);
    move.steering.reply_values = values_of(trial.picks.replies);
    move.steering.solution_seed = playout.move.steering.solution_seed;
    if (trial.unanswered) move.answer = Answer::none;
    // Many generators ignore their seed, so the text is the only sure way back.
    if (trial.opaque) move.text = std::make_shared<const std::string>(trial.input);
    return move;
}

bool is_smaller(const Picks& a, const Picks& b) {
    const auto cases = shortlex(a.case_picks, b.case_picks);
    return std::is_lt(std::is_eq(cases) ? shortlex(a.replies, b.replies) : cases);
}

bool is_smaller(const Trial& a, const Trial& b) {
    if (!a.opaque || a.input == b.input) return is_smaller(a.picks, b.picks);
    return a.input.size() != b.input.size() ? a.input.size() < b.input.size() : a.input < b.input;
}

}  // namespace harness::inline search
