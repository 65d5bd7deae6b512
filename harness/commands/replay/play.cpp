#include "commands/replay/play.hpp"

#include <fmt/format.h>

#include "commands/replay/keyboard.hpp"
#include "commands/replay/lone_game.hpp"
#include "commands/replay/recorded_problem.hpp"
#include "session/prepare_tests.hpp"
#include "session/record_run.hpp"
#include "session/transcript_header.hpp"

namespace harness::commands::replay {
namespace {

Problem problem_to_play(ProblemRequest request) {
    request.wants_generator = false;
    Problem problem = load_problem(request);
    if (!problem.judges.interactor) {
        throw Error("there is no interactor to play against",
                    "name an interactive problem with -p, or a judge with --interactor; to be the "
                    "judge yourself, use `spar play SOLUTION`");
    }
    if (problem.calls.solution_processes > 1) {
        throw Error("this problem has several solution processes, and there is one keyboard",
                    "use `spar run`");
    }
    return problem;
}

// The first test that --test selects; a drawn case with --seed, or where there are no tests.
TestCase test_to_play(LoneGame& lone) {
    const Selection& selection = lone.selection();
    const std::vector<TestCase>& tests = lone.session().tests.cases;
    if (!selection.test_patterns.empty() || (!selection.seed_given && !tests.empty())) {
        prepare_tests(lone.session(), lone.selection().test_patterns);
        if (!tests.empty()) return tests.front();
    }
    return {.name = fmt::format("seed {}", selection.seed)};
}

GameResult play_unskipped(Runner& runner, Game& game, std::uint64_t seed) {
    constexpr int most_draws = 1000;
    GameResult result;
    for (int draw = 0; draw < most_draws && (draw == 0 || result.skipped); ++draw) {
        game.steering.case_seed = seed + static_cast<std::uint64_t>(draw);
        result = runner.play(game);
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
              .test = judging ? TestCase{.name = "by hand"} : test_to_play(lone),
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
        lone.with_runner([&](Runner& runner) {
            result = play_unskipped(runner, game, settings.selection.seed);
        });
    } catch (const Interrupted&) {
        keyboard.leave_prompt();
        TranscriptHeader header = transcript_header(lone.session(), game, result);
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
    Run run = run_of(game, result);
    if (!judging) run.solution = "you";
    run.transcript = lone.keep("play", transcript_header(lone.session(), game, result), result);
    return lone.report(std::move(run), std::move(summary));
}

}  // namespace harness::commands::replay
