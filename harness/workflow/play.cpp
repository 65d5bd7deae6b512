#include "workflow/play.hpp"

#include <fmt/core.h>

#include "workflow/keyboard.hpp"
#include "workflow/lone_game.hpp"
#include "workflow/prepare_tests.hpp"
#include "workflow/recorded_problem.hpp"
#include "workflow/transcript_header.hpp"

namespace harness {
namespace {

Problem problem_to_play(ProblemRequest request) {
    request.wants_generator = false;
    Problem problem = load_problem(request);
    if (!problem.interactor) {
        throw Error("there is no interactor to play against",
                    "name an interactive problem with -p, or a judge with --interactor; to be the "
                    "judge yourself, use `spar play SOLUTION`");
    }
    if (problem.solution_processes > 1) {
        throw Error("this problem has several solution processes, and there is one keyboard",
                    "use `spar run`");
    }
    return problem;
}

// The first test that --test selects; a drawn case with --seed, or where there are no tests.
TestCase test_to_play(LoneGame& lone, Sink& sink) {
    const Settings& settings = lone.settings();
    const std::vector<TestCase>& tests = lone.panel().problem.tests;
    if (!settings.test_patterns.empty() || (!settings.seed_given && !tests.empty())) {
        prepare_tests(lone.panel(), settings, sink);
        if (!tests.empty()) return tests.front();
    }
    return {.name = fmt::format("seed {}", settings.seed)};
}

GameResult play_unskipped(Arena& arena, Game& game, std::uint64_t seed) {
    constexpr int most_draws = 1000;
    GameResult result;
    for (int draw = 0; draw < most_draws && (draw == 0 || result.skipped); ++draw) {
        game.steering.case_seed = seed + static_cast<std::uint64_t>(draw);
        result = arena.play(game);
    }
    return result;
}

}  // namespace

Report play_by_hand(const std::string& solution, ProblemRequest request, int screen_fd,
                    const Settings& settings, Sink& sink) {
    const bool judging = !solution.empty();
    LoneGame lone(
        "play", judging ? solution_side_problem({}, request) : problem_to_play(std::move(request)),
        solution, settings, sink);
    ReplaySummary summary{.mode = ReplayMode::play};
    if (auto failed = lone.compile_error(summary)) return *failed;

    Keyboard keyboard(judging ? Side::judge : Side::solution, screen_fd);
    Recording so_far;
    Game game{.solution = lone.solution(),
              .test = judging ? TestCase{.name = "by hand"} : test_to_play(lone, sink),
              .untimed = true,
              .record_all = true,
              .watch = [&](const Event& chunk) {
                  so_far.add(chunk);
                  keyboard.watch(chunk);
              }};
    (judging ? game.judge_script : game.solution_script) = [&](Wire& wire) {
        return keyboard.play(wire);
    };
    sink.on(Notice{judging ? "you are the judge; end with /accept, /reject WHY or Ctrl-D"
                           : "you are the solution, on " + game.test.name + "; Ctrl-D gives up"});
    GameResult result;
    try {
        lone.in_arena([&](Arena& arena) { result = play_unskipped(arena, game, settings.seed); });
    } catch (const Interrupted&) {
        keyboard.leave_prompt();
        TranscriptHeader header = transcript_header(lone.panel(), game, result, settings);
        header.has_test = false;
        const auto path = lone.keep("play", header, so_far, std::nullopt);
        if (!path.empty()) sink.on(Notice{"the game so far is in " + path});
        throw;
    }
    keyboard.show_unfinished_lines();
    if (const auto ruling = result.verdict.accepted() ? keyboard.ask_for_ruling() : std::nullopt) {
        result.verdict =
            verdict_for(ruling->rejects() ? Reason::rejected : Reason::accepted, ruling->message);
    }

    summary.game = result.recording;
    Run run = lone.run_of(game.test.name, result);
    if (!judging) run.solution = "you";
    run.transcript =
        lone.keep("play", transcript_header(lone.panel(), game, result, settings), result);
    return lone.report(std::move(run), std::move(summary));
}

}  // namespace harness
