#include "search/reduce.hpp"

#include <algorithm>
#include <utility>

#include "model/diagnostic.hpp"
#include "search/branches.hpp"
#include "search/pick_editor.hpp"
#include "search/shrink_text.hpp"

namespace harness::inline search {
namespace {

constexpr std::uint64_t most_proof_games = 2000;
constexpr std::uint64_t seeds_without_edits = 2000;
constexpr std::uint64_t seeds_before_edits = 200;
constexpr int most_repeats = 10;
constexpr double most_repeat_seconds = 2;

// The first failure of a walk is the least in lexicographic order, but a later one may be shorter.
// This walks on, along only those paths that are still smaller than the best.
bool walk_smaller_lines(Shrinker& shrinker, std::uint64_t bound) {
    std::vector<Branches> stack{Branches(line_of({}, shrinker.best().trial), 0, bound)};
    while (!stack.empty()) {
        if (stack.back().empty()) {
            stack.pop_back();
            continue;
        }
        const Path path = stack.back().take();
        if (!is_smaller(picks_of(path), shrinker.picks())) {
            stack.back().skip_siblings(path.size());
            continue;
        }
        if (shrinker.games() >= most_proof_games) return false;
        const Move move = move_along(path);
        Trial trial = shrinker.play(move);
        stack.emplace_back(line_of(path, trial), path.size(), bound);
        if (trial.failed() && is_smaller(trial, shrinker.best().trial)) {
            shrinker.keep({move, std::move(trial)});
        }
    }
    return true;
}

bool exceeds_bound(const Picks& picks, std::uint64_t bound) {
    return std::any_of(picks.case_picks.begin(), picks.case_picks.end(),
                       [&](const Pick& pick) { return pick.value > last_value({pick}, bound); });
}

class Reducer {
public:
    Reducer(Playout found, const ReducePlan& plan, const Play& play)
        : plan_(plan), play_(play), meter_(plan.budget), result_{std::move(found)} {}

    Reduction run() {
        try {
            Playout again = played_cold(result_.playout);
            result_.flaky = !again.trial.failed();
            if (result_.flaky) return std::move(result_);
            result_.playout = std::move(again);
            // A failure that only warm starts show can lure the first round astray.
            if (meter_.allows(1) && !shrink(Start::warm)) shrink(Start::cold);
            result_.flaky = !repeats();
        } catch (const Interrupted&) {
            result_.minimality = std::min(result_.minimality, Minimality::cut_short);
        }
        return std::move(result_);
    }

private:
    Playout played_cold(const Playout& playout) const {
        Move move = repeat_of(playout);
        move.start = Start::cold;
        Trial trial = play_(move);
        return {std::move(move), std::move(trial)};
    }

    static bool fails_alike(const Trial& a, const Trial& b) {
        return a.failed() && a.identity == b.identity;
    }

    bool repeats() const {
        const Meter meter({.seconds = most_repeat_seconds});
        const Trial& trial = result_.playout.trial;
        // It has failed twice already, and each further time would take the whole limit.
        if (trial.timed_out) return true;
        for (int i = 0; i < most_repeats && !meter.out_of_time(); ++i) {
            if (!fails_alike(played_cold(result_.playout).trial, trial)) return false;
        }
        return true;
    }

    // False, with nothing changed, if the smallest game does not fail when it is played cold.
    bool shrink(Start start) {
        // Else a timeout would shrink to the very edge of the limit, and fail half the time.
        const bool margin = result_.playout.trial.timed_out;
        const auto play = [&](Move move) {
            move.start = start;
            move.margin = margin;
            Trial trial = play_(move);
            if (exceeds_bound(trial.picks, plan_.walked_bound.value_or(no_bound))) {
                trial.kind = Trial::Kind::skipped;
            }
            return trial;
        };
        Shrinker shrinker(result_.playout, play, meter_, plan_.improved);
        Minimality minimality = Minimality::cut_short;
        Playout smallest;
        try {
            minimality = run_passes(shrinker);
            smallest = shrinker.steps() == 0 ? shrinker.best() : played_cold(shrinker.best());
        } catch (const Interrupted&) {
            settle(shrinker, shrinker.best(), Minimality::cut_short);
            throw;
        }
        if (!fails_alike(smallest.trial, shrinker.best().trial)) return false;
        settle(shrinker, std::move(smallest), minimality);
        return true;
    }

    void settle(const Shrinker& shrinker, Playout playout, Minimality minimality) {
        result_ = {std::move(playout), false, minimality, shrinker.games(), shrinker.steps()};
    }

    Minimality run_passes(Shrinker& shrinker) const {
        try {
            if (plan_.walked_bound && walk_smaller_lines(shrinker, *plan_.walked_bound)) {
                return Minimality::proven;
            }
            if (shrinker.best().trial.opaque) shrink_opaque_case(shrinker);
            shrink_picks(shrinker);
            return Minimality::local;
        } catch (const BudgetSpent&) {
            return Minimality::cut_short;
        }
    }

    void shrink_opaque_case(Shrinker& shrinker) const {
        if (!plan_.validated) {
            try_other_seeds(shrinker, seeds_without_edits, Meter({}));
            return;
        }
        // A slow generator must leave time for the edits, which do far more.
        std::optional<double> seconds = plan_.budget.seconds;
        if (seconds) *seconds /= 4;
        try_other_seeds(shrinker, seeds_before_edits, Meter({.seconds = seconds}));
        shrink_text(shrinker);
    }

    const ReducePlan& plan_;
    const Play& play_;
    Meter meter_;
    Reduction result_;
};

}  // namespace

Reduction reduce(Playout found, const ReducePlan& plan, const Play& play) {
    return Reducer(std::move(found), plan, play).run();
}

}  // namespace harness::inline search
