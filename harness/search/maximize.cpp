// A hill climb that does not depend on the number of workers: results are taken in order, and
// game k mutates the leader as it stood a fixed number of games earlier.
#include <array>
#include <condition_variable>
#include <map>
#include <mutex>
#include <utility>

#include "search/mutate.hpp"
#include "search/stress.hpp"
#include "search/worker_loop.hpp"

namespace harness::inline search {
namespace {

constexpr std::uint64_t climb_lag = 16;

Move climbing_move(std::uint64_t seed, std::uint64_t game, std::uint64_t draw,
                   const Playout* leader) {
    Move move = random_move(seed, game, draw);
    move.keep = true;
    Dice dice(stirred(move.seed, game));
    // A quarter of the games stay random, to find other hills.
    if (leader == nullptr || dice.below(4) == 0) return move;
    const Picks& picks = leader->trial.picks;
    if (picks.case_picks.empty() && picks.replies.empty()) return move;
    const Picks changed = mutated(picks, dice);
    move.steering.case_values = values_of(changed.case_picks);
    move.steering.reply_values = values_of(changed.replies);
    move.seed = leader->move.seed;
    return move;
}

class Climb {
public:
    Climb(const StressPlan& plan, Measure measure)
        : plan_(plan), measure_(measure), meter_(plan.budget) {}

    void work(const Play& play) {
        run_worker_loop([&] { return play_next(play); }, [&] { abandon(); });
    }

    StressResult finish() { return std::move(result_); }

private:
    bool play_next(const Play& play) {
        std::unique_lock lock(mutex_);
        if (over_ || meter_.out_of_time() || !meter_.allows(claimed_ + 1)) return false;
        const std::uint64_t game = ++claimed_;
        taken_.wait(lock, [&] { return over_ || game <= result_.census.games + climb_lag; });
        if (over_) return false;
        const std::shared_ptr<const Playout> leader = leaders_.at(game % climb_lag);
        lock.unlock();

        Playout found;
        std::uint64_t skipped = 0;
        for (; skipped < most_draws; ++skipped) {
            found.move = climbing_move(plan_.seed, game, skipped, leader.get());
            found.trial = play(found.move);
            if (!found.trial.skipped()) break;
        }

        lock.lock();
        result_.census.skipped += skipped;
        early_.emplace(game, std::move(found));
        while (!over_ && !early_.empty() && early_.begin()->first == result_.census.games + 1) {
            take(std::move(early_.extract(early_.begin()).mapped()));
        }
        taken_.notify_all();
        meter_.report(result_.census.games);
        return true;
    }

    void take(Playout found) {
        const std::uint64_t game = result_.census.games + 1;
        if (!found.trial.skipped()) result_.census.add(found.trial, game);
        if (found.trial.kind != Trial::Kind::passed) {
            result_.failure = std::move(found);
            result_.failing_game = game;
            over_ = true;
            return;
        }
        const Worst& worst = result_.census.worst[measure_];
        if (worst.game == game) result_.peak = found;
        // An equal takes the lead too, so that the climb can cross level ground.
        if (found.trial.cost[measure_] == worst.value) {
            leader_ = std::make_shared<const Playout>(
                Playout{std::move(found.move), {.picks = std::move(found.trial.picks)}});
        }
        leaders_.at(game % climb_lag) = leader_;
    }

    void abandon() {
        const std::lock_guard lock(mutex_);
        over_ = true;
        taken_.notify_all();
    }

    const StressPlan& plan_;
    Measure measure_;
    Meter meter_;
    std::mutex mutex_;
    std::condition_variable taken_;
    std::uint64_t claimed_ = 0;
    bool over_ = false;
    std::map<std::uint64_t, Playout> early_;  // finished ahead of their turn
    std::shared_ptr<const Playout> leader_;
    std::array<std::shared_ptr<const Playout>, climb_lag> leaders_;
    StressResult result_;
};

}  // namespace

StressResult maximize(const StressPlan& plan, Measure measure, const Crew& crew) {
    Climb climb(plan, measure);
    crew([&](const Play& play) { climb.work(play); });
    return climb.finish();
}

}  // namespace harness::inline search
