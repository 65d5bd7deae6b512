#include "search/stress.hpp"

#include <fmt/format.h>

#include <utility>

#include "commands/search/saved_failures.hpp"
#include "commands/search/search_job.hpp"
#include "os/files.hpp"
#include "text/words.hpp"

namespace harness::commands::search {
namespace {

// True if one of them still fails.
bool retry_saved_failures(SearchJob& job, Sink& sink) {
    SearchSummary& summary = job.summary();
    for (const auto& file : list_saved_failures(job.panel(), summary.source)) {
        const std::optional<Move> move = read_saved_failure(file, job.panel(), sink);
        if (!move) continue;
        Playout saved{*move};
        job.alone([&](const Play& play) { saved.trial = play(saved.move); });
        if (saved.trial.skipped()) continue;
        ++summary.saved_tried;
        if (!saved.trial.failed()) continue;
        summary.census.games = summary.saved_tried;
        job.fail(std::move(saved), {.game = summary.saved_tried, .saved = true}, std::nullopt);
        return true;
    }
    return false;
}

void warn_of_a_narrow_search(const SearchSummary& summary, const Selection& selection, Sink& sink) {
    if (summary.source == CaseSource::tests && selection.test_patterns.empty()) {
        sink.on(Warning{{.message = "no new cases can be drawn, so the tests are played over again",
                         .help = "give --generator, or use judge.hidden in an SDK interactor"}});
    }
    if (summary.source == CaseSource::seeds && summary.maximized) {
        sink.on(
            Warning{{.message = "the generator has no picks, so --maximize can only sample cases",
                     .help = "make its choices with spar::pick"}});
    }
}

void keep_peak(SearchJob& job, const Trial& peak) {
    SearchSummary& summary = job.summary();
    summary.peak_transcript = job.record(peak, "worst").transcript;
    summary.peak_test_file =
        std::filesystem::path(summary.peak_transcript).replace_extension(".in");
    write_file_atomically(summary.peak_test_file, peak.input);
}

void play_random_games(SearchJob& job, const Selection& selection) {
    SearchSummary& summary = job.summary();
    const StressPlan plan{selection.seed, selection.shard, job.budget()};
    StressResult result = summary.maximized ? maximize(plan, *summary.maximized, job.crew())
                                            : stress(plan, job.crew());
    summary.census = std::move(result.census);
    if (!result.failure) {
        if (result.peak) keep_peak(job, result.peak->trial);
    } else if (result.failure->trial.skipped()) {
        job.fail_without_a_game(
            no_cases_run(summary.solution,
                         counted(most_draws, "drawn case") + " in a row broke an assumption",
                         "draw values that meet it, in place of assuming that they do"),
            {.game = result.failing_game});
    } else {
        job.fail(std::move(*result.failure), {.game = result.failing_game}, std::nullopt);
    }
}

}  // namespace

Report stress_solution(Problem problem, const SearchRequest& request, const Settings& settings,
                       Sink& sink) {
    SearchJob job("stress", std::move(problem), true, request, settings, sink);
    if (!job.compiled()) return job.finish();
    const CaseSource source = source_for_stress(job.probe(), settings.selection);
    job.play_from(source);
    warn_of_a_narrow_search(job.summary(), settings.selection, sink);
    sink.on(Notice{fmt::format("seed {}; cases from {}", settings.selection.seed,
                               describe_source(source, job.session()))});
    if (settings.selection.seed_given || !retry_saved_failures(job, sink))
        play_random_games(job, settings.selection);
    return job.finish();
}

}  // namespace harness::commands::search
