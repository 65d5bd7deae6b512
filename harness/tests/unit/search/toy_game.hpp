// Games without processes: a function of picks, steered as the SDK would steer it.
#pragma once

#include <functional>
#include <thread>
#include <vector>

#include "search/dice.hpp"
#include "search/trial.hpp"

namespace harness {

class Toy {
public:
    explicit Toy(const Move& move)
        : steering_(move.steering),
          case_dice_(move.steering.case_seed.value_or(0)),
          reply_dice_(move.steering.reply_seed.value_or(0)) {}

    std::int64_t hidden(std::int64_t lo, std::int64_t hi) {
        return pick(lo, hi, steering_.case_values, steering_.case_seed ? &case_dice_ : nullptr,
                    trial.picks.case_picks);
    }
    std::int64_t reply(std::int64_t lo, std::int64_t hi) {
        return pick(lo, hi, steering_.reply_values, steering_.reply_seed ? &reply_dice_ : nullptr,
                    trial.picks.replies);
    }
    std::vector<std::int64_t> array(std::int64_t size, std::int64_t lo, std::int64_t hi) {
        std::vector<std::int64_t> items(static_cast<std::size_t>(size));
        for (std::int64_t& item : items) item = hidden(lo, hi);
        return items;
    }
    void assume(bool condition) {
        if (!condition) trial.kind = Trial::Kind::skipped;
    }
    void fail_if(bool condition, const char* identity = "wrong") {
        if (!condition || trial.kind != Trial::Kind::passed) return;
        trial.kind = Trial::Kind::failed;
        trial.identity = identity;
    }

    Trial trial;

private:
    static std::int64_t pick(std::int64_t lo, std::int64_t hi,
                             const std::vector<std::int64_t>& listed, Dice* dice,
                             std::vector<Pick>& made) {
        if (lo == hi) return lo;
        std::int64_t value = lo;
        if (made.size() < listed.size()) {
            value = listed[made.size()];
        } else if (dice != nullptr) {
            value = raised(lo, dice->up_to(distance_up(lo, hi)));
        }
        if (value < lo || value > hi) value = lo;
        made.push_back({lo, hi, value});
        return value;
    }

    Steering steering_;
    Dice case_dice_;
    Dice reply_dice_;
};

using Rules = std::function<void(Toy&)>;
using Values = std::vector<std::int64_t>;

inline Play play_by(const Rules& rules) {
    return [rules](const Move& move) {
        Toy toy(move);
        rules(toy);
        return toy.trial;
    };
}

inline Crew crew_of(int workers, const Play& play) {
    return [=](const std::function<void(const Play&)>& job) {
        std::vector<std::jthread> threads;
        threads.reserve(static_cast<std::size_t>(workers));
        for (int i = 0; i < workers; ++i) threads.emplace_back([&] { job(play); });
    };
}

}  // namespace harness
