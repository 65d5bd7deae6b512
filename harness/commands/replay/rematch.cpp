// The two modes of `replay` that run the real judge: --live and --judge.
#include "commands/replay/lone_game.hpp"
#include "commands/replay/recorded_problem.hpp"
#include "commands/replay/replay.hpp"
#include "session/prepare_tests.hpp"
#include "session/record_run.hpp"
#include "session/transcript_header.hpp"
#include "text/words.hpp"

namespace harness::commands::replay {
namespace {

// The test that --test selects, else the log's own. With neither, the problem's are made ready
// for the search.
std::optional<TestCase> test_for_rematch(LoneGame& lone, const LoadedLog& log, Runner& runner) {
    const bool selected = !lone.selection().test_patterns.empty();
    if (!selected) {
        if (auto own = recorded_test(log, lone.session().tests, runner.folder())) return own;
    }
    if (selected || !lone.session().tests.cases.empty()) {
        prepare_tests(lone.session(), lone.selection().test_patterns);
    }
    const std::vector<TestCase>& tests = lone.session().tests.cases;
    if (!selected) return std::nullopt;
    if (tests.size() != 1) {
        throw Error("--test selects " + counted(tests.size(), "test"), "a game has just one");
    }
    return tests.front();
}

Run finish_rematch(LoneGame& lone, const LoadedLog& log, const Game& game, const GameResult& result,
                   const std::string& suffix, ReplaySummary& summary) {
    summary.game = result.recording;
    const auto logged = log.verdict();
    if (logged && !summary.divergence) {
        summary.remarks.push_back("The log's verdict was " + std::string(name_of(*logged)) +
                                  (logged == result.verdict.kind ? " too." : "."));
    }
    Run run = run_of(game, result);
    if (lone.keeps(result.verdict)) {
        const auto header = transcript_header(lone.session(), game, result);
        run.transcript = lone.keep(log.path.stem().string() + suffix, header, result);
    }
    return run;
}

void explain_search(const LoadedLog& log, const Rejudged& found, ReplaySummary& summary) {
    if (!found.divergence && found.result.verdict.kind != VerdictKind::je) {
        summary.remarks.emplace_back(log.header.interactive
                                         ? "The judge's replies are those of the log."
                                         : "The recorded output was judged again.");
    }
    if (log.header.has_test && found.games == 1) return;
    std::string words = "Test: " + found.test.name;
    if (found.games > 1) words += "; searched " + counted(found.games, "game");
    if (found.gave_up) words += ", which is not all: raise --games, or name the test with --test";
    summary.remarks.push_back(words + ".");
}

}  // namespace

Report replay_live(const ReplayRequest& request, const Settings& settings, Sink& sink) {
    const LoadedLog log = load_log_to_replay(request.log, PicksKept::all, sink);
    const std::string path = solution_path(log, request.solution, sink);
    LoneGame lone("replay", judge_side_problem(log, request.problem), path,
                  with_recorded_build(log, path, settings, sink), sink);
    warn_of_changed_judges(log, lone.session().panel, sink);
    ReplaySummary summary{.mode = ReplayMode::live, .logged_verdict = log.verdict()};
    if (auto failed = lone.compile_error(summary)) return *failed;

    tell_if_unseeded(log, *lone.solution(), sink);
    Game game{
        .solution = lone.solution(), .steering = recorded_steering(log.header), .record_all = true};
    GameResult result;
    lone.with_runner([&](Runner& runner) {
        const std::optional<TestCase> test = test_for_rematch(lone, log, runner);
        if (test) game.test = *test;
        if (!log.header.has_test) {
            // Another tool's log has no picks, so they are found as --judge finds them.
            const Rejudged found = rejudge(runner, lone.session(), log, test, request.most_games);
            if (found.divergence && !test) {
                throw Error({{request.log},
                             "no test was found on which the judge plays this game: " +
                                 describe(*found.divergence),
                             "name the test with --tests DIR --test NAME"});
            }
            if (found.divergence) {
                sink.on(Warning{
                    {{request.log},
                     "this judge does not play the logged game: " + describe(*found.divergence)}});
            }
            game.test = found.test;
            game.steering = {values_of(found.result.picks.case_picks),
                             values_of(found.result.picks.replies)};
        }
        result = runner.play(game);
    });
    Run run = finish_rematch(lone, log, game, result, "-live", summary);
    run.repeat = request.rematch;
    return lone.report(std::move(run), std::move(summary));
}

Report replay_judge(const ReplayRequest& request, const Settings& settings, Sink& sink) {
    const LoadedLog log = load_log_to_replay(request.log, PicksKept::all, sink);
    if (log.header.calls.solution_processes > 1) {
        throw Error("--judge cannot play a game with several solution processes", "use --live");
    }
    LoneGame lone("replay", judge_side_problem(log, request.problem), "",
                  with_recorded_build(log, "", settings, sink), sink);
    warn_of_changed_judges(log, lone.session().panel, sink);
    Rejudged found;
    lone.with_runner([&](Runner& runner) {
        const std::optional<TestCase> test = test_for_rematch(lone, log, runner);
        found = rejudge(runner, lone.session(), log, test, request.most_games);
    });
    ReplaySummary summary{
        .mode = ReplayMode::judge, .logged_verdict = log.verdict(), .games = found.games};
    if (found.result.verdict.kind != VerdictKind::je) summary.divergence = found.divergence;
    explain_search(log, found, summary);
    if (log.solution_failed()) {
        summary.remarks.emplace_back(
            "The recorded solution failed by itself, which its lines alone cannot show.");
    }
    Run run = finish_rematch(lone, log, {.test = found.test}, found.result, "-judge", summary);
    run.solution = request.log;
    return lone.report(std::move(run), std::move(summary));
}

}  // namespace harness::commands::replay
