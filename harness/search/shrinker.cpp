#include "search/shrinker.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "search/dice.hpp"

namespace harness::inline search {
namespace {

std::uint64_t hash_of_move(const Move& move) {
    std::uint64_t hash = move.text ? std::hash<std::string>()(*move.text) : move.seed;
    for (const auto* values : {&move.steering.case_values, &move.steering.reply_values}) {
        hash = stirred(hash, values->size());
        for (const std::int64_t value : *values) {
            hash = stirred(hash, static_cast<std::uint64_t>(value));
        }
    }
    return stirred(hash, move.steering.reply_seed.value_or(0));
}

}  // namespace

Shrinker::Shrinker(Playout start, Play play, Meter& meter, Listener improved)
    : best_(std::move(start)),
      play_(std::move(play)),
      meter_(meter),
      improved_(std::move(improved)) {
    if (improved_) improved_(best_.trial);
}

Trial Shrinker::play(const Move& move) {
    if (meter_.out_of_time() || !meter_.allows(games_ + 1)) throw BudgetSpent();
    meter_.report(games_++);
    return play_(move);
}

void Shrinker::keep(Playout playout) {
    best_ = std::move(playout);
    ++steps_;
    if (improved_) improved_(best_.trial);
}

Attempt Shrinker::attempt(const Move& move) {
    const std::uint64_t hash = hash_of_move(move);
    if (const auto known = tried_.find(hash); known != tried_.end()) {
        if (meter_.out_of_time()) throw BudgetSpent();
        return known->second;
    }
    Trial trial = play(move);
    Attempt result{.skipped = trial.skipped(), .case_size = trial.picks.case_picks.size()};
    tried_.emplace(hash, result);
    result.kept =
        trial.failed() && trial.identity == best_.trial.identity && is_smaller(trial, best_.trial);
    if (result.kept) keep({move, std::move(trial)});
    return result;
}

std::uint64_t gallop(std::uint64_t most, const std::function<bool(std::uint64_t)>& works) {
    std::uint64_t good = 0;
    std::uint64_t bad = 0;
    while (good < most && bad == 0) {
        const std::uint64_t next = good + std::clamp<std::uint64_t>(good, 1, most - good);
        (works(next) ? good : bad) = next;
    }
    while (bad > good && bad - good > 1) {
        const std::uint64_t middle = good + (bad - good) / 2;
        (works(middle) ? good : bad) = middle;
    }
    return good;
}

void descend(std::uint64_t from, std::uint64_t small,
             const std::function<Attempt(std::uint64_t)>& attempt) {
    for (std::uint64_t value = 0; value < std::min(from, small); ++value) {
        if (attempt(value).kept) return;
    }
    if (from <= small) return;
    // Where no near value will do, and no simple fraction, a search by halves is wasted.
    std::uint64_t good = from;
    for (const std::uint64_t value : {from / 10, from / 2, from - 1, from - 2, from - 3}) {
        if (good == from && value >= small && value < from && attempt(value).kept) good = value;
    }
    if (good == from) return;
    for (std::uint64_t least = small; least < good;) {
        std::uint64_t middle = least + (good - least) / 2;
        Attempt result = attempt(middle);
        // A skipped case says nothing about which way to go; its neighbour may.
        for (int more = 3; more > 0 && result.skipped && middle + 1 < good; --more) {
            result = attempt(++middle);
        }
        if (result.kept) {
            good = middle;
        } else {
            least = middle + 1;
        }
    }
}

}  // namespace harness::inline search
