// What a search says on the terminal when it ends.
#include <fmt/format.h>

#include <algorithm>

#include "report/terminal/failure_screen.hpp"
#include "report/terminal/screens.hpp"
#include "report/terminal/worst_cases.hpp"
#include "results/search_summary.hpp"
#include "text/words.hpp"

namespace harness::inline report {
namespace {

std::string game_of_failure(const Report& report, const SearchFailure& failure) {
    if (failure.saved) return "a saved failure still fails";
    const std::string game = with_commas(failure.game);
    if (report.command == "explore") return fmt::format("game {} of the walk failed", game);
    return fmt::format("game {} of seed {} failed", game, report.seed);
}

std::string story_of_shrinking(const SearchSummary& summary, const SearchFailure& failure) {
    if (failure.minimality == Minimality::unshrunk) return "";
    if (failure.minimality == Minimality::proven) {
        if (summary.source == CaseSource::tests) return "; no earlier test or smaller line fails";
        return summary.bound ? "; none within the bound is smaller than the one shown"
                             : "; none is smaller than the one shown";
    }
    const std::string games = counted(failure.shrink_games, "game");
    if (failure.shrink_steps == 0) return "; shrinking found nothing smaller (" + games + ")";
    return fmt::format("; shrunk in {} ({})", counted(failure.shrink_steps, "step"), games);
}

void print_search_failure(Console& console, const Report& report, const SearchFailure& failure) {
    const SearchSummary& summary = *report.search();
    const Run& run = report.runs.at(0);
    print_failure(console, run);
    if (!failure.test_file.empty()) {
        console.line(console.paint(Tone::faint, "  saved test  ") + printable(failure.test_file));
    }
    if (failure.game == 0 || run.verdict.reason == Reason::no_cases) return;
    console.gap();
    if (failure.flaky) {
        console.paragraph(
            "",
            "It does not fail every time that it is played. Look for randomness in "
            "the solution or the judge, uninitialised memory, or a time near the limit.",
            Tone::caution);
    } else if (failure.minimality == Minimality::cut_short) {
        console.paragraph("", "Shrinking was cut short; --shrink-time gives it longer.");
    } else if (summary.source == CaseSource::seeds && !summary.validated &&
               !failure.test_file.empty()) {
        console.paragraph("", "With --validator, spar could shrink the test's own text.");
    }
    console.paragraph(console.paint(run.verdict.kind) + (failure.flaky ? " (flaky)  " : "  "),
                      game_of_failure(report, failure) + story_of_shrinking(summary, failure));
}

std::string pace_of(const SearchSummary& summary) {
    const double seconds = std::max(summary.seconds, 1e-3);
    const double rate = static_cast<double>(summary.census.games) / seconds;
    return fmt::format(
        "{}, {} a second", time_in_words(seconds * 1000),
        rate < 10 ? fmt::format("{:.1f}", rate) : with_commas(static_cast<std::size_t>(rate)));
}

std::string share_of(const Shard& shard) {
    return shard.whole() ? "" : fmt::format(" in shard {}/{}", shard.index, shard.count);
}

void print_stress_outcome(Console& console, const Report& report, const std::string& label) {
    const SearchSummary& summary = *report.search();
    if (summary.saved_tried > 0) {
        console.paragraph("", counted(summary.saved_tried, "saved failure") + " passed.");
    }
    console.paragraph(label, fmt::format("no failure in {}{} (seed {}; {})",
                                         counted(summary.census.games, "game"),
                                         share_of(report.shard), report.seed, pace_of(summary)));
}

std::string cases_covered(const SearchSummary& summary) {
    const std::uint64_t cases = summary.coverage.cases;
    const std::string all = cases == 1 ? "the " : "all ";
    if (summary.source == CaseSource::tests) return all + counted(cases, "test");
    if (summary.source == CaseSource::none) return "the interactor's only case";
    if (!summary.coverage.clipped) return all + counted(cases, "possible case");
    return fmt::format("{}{} within --bound {}", all, counted(cases, "case"),
                       summary.bound.value_or(0));
}

std::vector<std::string> gaps_in_proof(const Report& report) {
    const SearchSummary& summary = *report.search();
    std::vector<std::string> gaps;
    if (!summary.coverage.finished) {
        gaps.emplace_back(report.interrupted ? "The walk was interrupted with lines still to play."
                                             : "The budget ran out with lines still to play.");
    }
    if (const auto& found = summary.coverage.inconsistency) {
        gaps.push_back(found->culprit == Inconsistency::Culprit::solution
                           ? fmt::format("The solution is not deterministic: it answered the same "
                                         "history in two ways, at its line {}. Fix its random "
                                         "seed, or use `spar stress`.",
                                         found->line)
                           : "The judge is not deterministic: the same picks led to different "
                             "games. Make every choice with pick, or use `spar stress`.");
    }
    if (!summary.replies_steered) {
        gaps.emplace_back(
            "The interactor does not use the SDK, so each case was played once, and any other "
            "replies that it might give were not.");
    }
    if (!report.shard.whole()) gaps.emplace_back("`spar merge` joins this shard with the others.");
    return gaps;
}

void print_explore_outcome(Console& console, const Report& report, const std::string& label) {
    const SearchSummary& summary = *report.search();
    const std::vector<std::string> gaps = gaps_in_proof(report);
    console.paragraph("", fmt::format("Played {} ({}).", counted(summary.census.games, "game"),
                                      pace_of(summary)));
    for (const std::string& gap : gaps) console.paragraph("", gap);
    if (gaps.empty()) {
        console.paragraph(label, fmt::format("complete: {}{}", cases_covered(summary),
                                             summary.interactive ? ", against every reply" : ""));
    } else {
        console.paragraph(
            label, fmt::format("no failure in {}{}, which is not a proof",
                               counted(summary.census.games, "game"), share_of(report.shard)));
    }
}

}  // namespace

void print_search(Console& console, const Report& report) {
    const SearchSummary& summary = *report.search();
    if (summary.failure) return print_search_failure(console, report, *summary.failure);
    if (summary.census.games > 0) print_worst_cases(console, summary, report.limits);
    const std::string label =
        report.status == ExitStatus::ok
            ? console.paint(VerdictKind::ac)
            : console.paint(Tone::caution, report.interrupted ? "interrupted" : "incomplete");
    if (report.command == "explore") {
        print_explore_outcome(console, report, label + "  ");
    } else {
        print_stress_outcome(console, report, label + "  ");
    }
}

}  // namespace harness::inline report
