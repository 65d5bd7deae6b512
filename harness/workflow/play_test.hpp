// One solution on one test, as `run` and `verify` play it.
#pragma once

#include <string_view>
#include <vector>

#include "judge/arena.hpp"
#include "report/sink.hpp"
#include "workflow/settings.hpp"

namespace harness {

// With an interactor and no tests, these stand in: drawn/1, drawn/2... They have no input.
bool draws_its_tests(const Problem& problem);
std::vector<TestCase> drawn_tests(const std::vector<std::string>& patterns = {});  // as --test
// The one test in their place, if the interactor lacks the SDK.
inline constexpr std::string_view inputless_test_name = "no-input";

struct PlayedTest {
    Game game;
    GameResult result;
};

class TestPlayer {
public:
    // `overtime` is as in JudgingOptions.
    TestPlayer(const Panel& panel, double overtime, const Settings& settings, Sink& sink);

    // A drawn case that is skipped is drawn again, a bounded number of times.
    PlayedTest play(Arena& arena, const Program& solution, const TestCase& test) const;
    // Close enough to the time limit that a busy neighbour may have decided the verdict.
    bool is_borderline(const GameResult& result) const;

private:
    GameResult play_game(Arena& arena, const Game& game) const;

    const Panel& panel_;
    double overtime_;
    const Settings& settings_;
    Sink& sink_;
};

}  // namespace harness
