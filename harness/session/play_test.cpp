#include "session/play_test.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "os/files.hpp"
#include "os/hash.hpp"
#include "session/prepare_tests.hpp"

namespace harness::inline session {
namespace {

constexpr std::size_t drawn_test_count = 20;
constexpr unsigned most_draws_per_test = 25;
constexpr double borderline_margin = 0.1;
// Past the margin, so that a solution that has to be stopped is not taken for a near miss.
constexpr double least_overtime = 1.12;

std::uint64_t drawn_case_seed(std::uint64_t seed, const std::string& test, unsigned draw) {
    const std::string hex = Hasher().add(fmt::format("{} {} {}", seed, test, draw)).hex();
    return std::stoull(hex.substr(0, 16), nullptr, 16);
}

// Exact in any JSON reader.
std::uint64_t solution_seed(std::uint64_t seed, const std::string& test, std::size_t repeat) {
    return drawn_case_seed(seed, fmt::format("solution {} {}", repeat, test), 0) >> 11U;
}

bool decided_by_time(const Verdict& verdict) {
    return verdict.accepted() || verdict.kind == VerdictKind::tle;
}

}  // namespace

bool draws_its_tests(const Session& session) {
    return session.panel.interactor && session.tests.cases.empty();
}

std::vector<TestCase> drawn_tests(const std::vector<std::string>& patterns) {
    std::vector<TestCase> tests;
    for (std::size_t i = 1; i <= drawn_test_count; ++i) {
        tests.push_back({.name = fmt::format("drawn/{}", i)});
    }
    select_tests(tests, patterns);
    return tests;
}

TestPlayer::TestPlayer(const Session& session, double overtime, std::uint64_t seed)
    : session_(session), overtime_(std::max(overtime, least_overtime)), seed_(seed) {}

PlayedGame TestPlayer::play(Runner& runner, const Program& solution, const TestCase& test,
                            std::size_t repeat) const {
    Game game{.solution = &solution,
              .test = test,
              .start = session_.machine.start.value_or(Start::cold),
              .record_all = session_.records.wants_every_game()};
    game.overtime = overtime_;
    game.steering.solution_seed = solution_seed(seed_, test.name, repeat);
    if (session_.records.verbose)
        game.watch = [this](const Event& event) { session_.sink.on(GameEvent{event}); };
    const bool drawn = draws_its_tests(session_);
    GameResult result;
    for (unsigned draw = 0; draw < most_draws_per_test; ++draw) {
        if (drawn) game.steering.case_seed = drawn_case_seed(seed_, test.name, draw);
        result = play_game(runner, game);
        if (!drawn || !result.skipped) break;
    }
    // What it did in overtime, a judge that keeps to the limit would never have seen.
    if (!solution.sanitized && result.usage.cpu_ms > session_.panel.limits.time_s * 1000 &&
        !decided_by_time(result.verdict)) {
        game.overtime = 1;
        result = play_game(runner, game);
    }
    return {std::move(game), std::move(result)};
}

GameResult TestPlayer::play_game(Runner& runner, const Game& game) const {
    if (!session_.records.verbose) return runner.play(game);
    const bool interactive = session_.panel.interactor.has_value();
    const auto show_file = [&](EventKind kind, const std::filesystem::path& file) {
        if (interactive || file.empty()) return;
        for_each_chunk(file,
                       [&](std::string_view text) { game.watch({.kind = kind, .data = text}); });
    };
    session_.sink.on(GameStarted{game.solution->name, game.test.name, interactive});
    show_file(EventKind::test_input, game.test.input);
    GameResult result = runner.play(game);
    show_file(EventKind::test_answer, game.test.answer);
    return result;
}

bool TestPlayer::is_borderline(const GameResult& result) const {
    // A heuristic solution uses nearly all of its time on purpose.
    const Protocol protocol = session_.panel.calls.protocol;
    const bool heuristic = protocol == Protocol::score || protocol == Protocol::launcher;
    if (heuristic && result.verdict.accepted() && result.verdict.score) return false;
    const double share = result.usage.cpu_ms / (session_.panel.limits.time_s * 1000);
    return decided_by_time(result.verdict) && share >= 1 - borderline_margin &&
           share <= 1 + borderline_margin;
}

}  // namespace harness::inline session
