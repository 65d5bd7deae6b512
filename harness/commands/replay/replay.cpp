#include "commands/replay/replay.hpp"

#include "commands/replay/lone_game.hpp"
#include "commands/replay/recorded_judge.hpp"
#include "commands/replay/recorded_problem.hpp"
#include "session/record_run.hpp"
#include "session/transcript_header.hpp"
#include "text/words.hpp"

namespace harness::commands::replay {
namespace {

// A limit stops a solution at a slightly different line each time, so the recorded program may
// outrun its own log.
bool outran_its_limit(const LoadedLog& log, const Program& solution, const Divergence& at) {
    const bool stopped = log.solution_failed() && log.verdict() != VerdictKind::rte;
    const RecordedProgram* recorded = log.header.program("solution");
    return stopped && recorded != nullptr && recorded->hash == solution.hash &&
           at.got.value_or("").starts_with(at.expected.value_or(""));
}

void explain_divergence(const LoadedLog& log, const ReplayRequest& request,
                        ReplaySummary& summary) {
    summary.remarks.emplace_back(
        summary.divergence.value().expected
            ? "The log cannot say whether this is right. The real judge can."
            : "The solution went on past the end of the log, so only the real judge can rule.");
    const bool names_judge =
        log.header.format == LogFormat::spar || !request.problem.package.empty();
    summary.command = request.rematch + (names_judge ? "" : " -p PROBLEM");
}

void explain_faithful(const LoadedLog& log, const ReplayRequest& request,
                      const RecordedMatch& match, bool outran, ReplaySummary& summary) {
    summary.verdict_is_recorded = log.result.has_value();
    if (!log.result) {
        summary.remarks.emplace_back("The solution followed the log, which has no verdict.");
    } else if (log.solution_failed() && !outran) {
        summary.remarks.emplace_back("The solution followed the log, but did not fail this time.");
        summary.command = request.rematch;
    } else if (match.blanks_differed && log.verdict() != VerdictKind::ac) {
        summary.remarks.emplace_back(
            "The solution followed the log but for blanks at line ends, which the judge may mind.");
        summary.command = request.rematch;
    } else {
        summary.remarks.emplace_back("The solution followed the log, so the verdict is the log's.");
    }
}

// The new game was against the same judge, on the same test and picks.
TranscriptHeader header_of_replay(const LoadedLog& log, const TranscriptHeader& fresh) {
    TranscriptHeader header = log.header;
    std::erase_if(header.programs,
                  [](const RecordedProgram& program) { return program.role == "solution"; });
    for (RecordedProgram& program : header.programs) {
        program.path = (std::filesystem::path(header.folder) / program.path).string();
    }
    header.programs.insert(header.programs.begin(), fresh.programs.front());
    header.folder = fresh.folder;
    header.limits = fresh.limits;
    const bool needs_problem = header.build.needs_problem;
    header.build = fresh.build;
    header.build.needs_problem = needs_problem;
    return header;
}

}  // namespace

LoadedLog load_log_to_replay(const std::string& path, PicksKept picks, Sink& sink) {
    LoadedLog log = load_log(path == "-" ? "/dev/stdin" : path, picks);
    if (!log.has_talk && log.header.format == LogFormat::oj) {
        throw Error({{path},
                     "oj does not log the conversation, so there is nothing to replay",
                     "have the judge echo each line to stderr, after < if it sends it and > if it "
                     "reads it; or record a game: spar run SOLUTION --interactor JUDGE "
                     "--protocol plain"});
    }
    if (log.cut_short) {
        sink.on(Warning{{{path}, "the log was cut short, and is played as far as it goes"}});
    }
    return log;
}

Report replay_recorded(const ReplayRequest& request, const Settings& settings, Sink& sink) {
    // Picks are needed only for a new transcript, and a file can be read again for them.
    const bool rereadable = std::filesystem::is_regular_file(request.log);
    LoadedLog log =
        load_log_to_replay(request.log, rereadable ? PicksKept::first : PicksKept::all, sink);
    const std::string path = solution_path(log, request.solution, sink);
    LoneGame lone("replay", solution_side_problem(log, request.problem), path,
                  with_recorded_build(log, path, settings, sink), sink);
    ReplaySummary summary{.logged_verdict = log.verdict()};
    if (auto failed = lone.compile_error(summary)) return *failed;
    tell_if_unseeded(log, *lone.solution(), sink);
    if (request.solution.empty() && differs_from_recorded(log, "solution", *lone.solution())) {
        sink.on(Warning{{{path}, "the solution has changed since this game was recorded"}});
    }

    const Game game{.solution = lone.solution(),
                    .test = recorded_test_frame(log, lone.session().tests)};
    RecordedMatch match;
    lone.with_runner([&](Runner& runner) { match = play_recorded_judge(runner, log, game); });
    GameResult& result = match.result;
    const bool outran =
        match.divergence && outran_its_limit(log, *game.solution, *match.divergence);
    if (match.divergence && !outran) {
        summary.divergence = match.divergence;
        result.verdict = verdict_for(Reason::diverged, describe(*match.divergence));
        if (match.divergence->got) result.verdict.line = match.divergence->line;
        explain_divergence(log, request, summary);
    } else if (result.verdict.accepted()) {
        explain_faithful(log, request, match, outran, summary);
        if (log.result) result.verdict = log.result->verdict;
        if (log.result) result.mismatch = log.result->mismatch;
    }

    summary.game = result.recording;
    Run run = run_of(game, result);
    if (summary.verdict_is_recorded && settings.records.transcripts.empty()) {
        run.transcript = request.log;
    } else if (lone.keeps(result.verdict)) {
        if (rereadable) log.header = open_transcript(log.path, PicksKept::all)->header();
        const auto fresh = transcript_header(lone.session(), game, result);
        run.transcript =
            lone.keep(log.path.stem().string() + "-replay", header_of_replay(log, fresh), result);
    }
    return lone.report(std::move(run), std::move(summary));
}

}  // namespace harness::commands::replay
