// Turns the search's moves into real games: makes the case, checks it, and plays it.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "judge/arena.hpp"
#include "report/search_summary.hpp"
#include "workflow/settings.hpp"

namespace harness {

inline constexpr std::size_t enough_different_tests = 1000;

// What Trial::evidence points to.
struct Evidence {
    Game game;
    GameResult result;
};

inline const Evidence& evidence_of(const Trial& trial) {
    return *static_cast<const Evidence*>(trial.evidence.get());
}

// Shared by all workers. With tests as the source, a case is one pick: which test.
class Dealer {
public:
    Dealer(const Panel& panel, const Program& solution, CaseSource source, const Settings& settings)
        : panel_(panel), solution_(solution), source_(source), settings_(settings) {}

    Play play_on(Arena& arena);
    // False once an interactor has played a game without the SDK.
    bool replies_steered() const { return replies_steered_; }
    // That a seeded generator has made, counted no further than enough_different_tests.
    std::size_t different_tests() const;
    // False for a generator that makes choices beside its picks.
    bool picks_remake(Arena& arena, const Playout& playout) const;

private:
    Trial play(Arena& arena, const Move& move);
    void count_test(const std::filesystem::path& input);
    void choose_test(const Move& move, Game& game, Trial& trial) const;
    // These two give a result when the case cannot be played.
    std::optional<GameResult> generate(Arena& arena, const Move& move, const Game& game,
                                       Trial& trial) const;
    std::optional<GameResult> validate(Arena& arena, const Move& move, const Game& game) const;
    GameResult play_with_care(Arena& arena, Game& game) const;

    const Panel& panel_;
    const Program& solution_;
    CaseSource source_;
    const Settings& settings_;
    std::atomic<bool> replies_steered_ = true;
    mutable std::mutex mutex_;
    std::set<std::string> test_hashes_;
};

}  // namespace harness
