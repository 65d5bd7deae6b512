#include "report/search_summary.hpp"

#include <utility>

#include "model/text.hpp"

namespace harness {

Run no_cases_run(const std::string& solution, const std::string& message, const std::string& help) {
    Run run{
        .solution = solution, .test = "drawn", .verdict = verdict_for(Reason::no_cases, message)};
    run.verdict.help = help;
    return run;
}

void conclude_search(Report& report, SearchSummary summary) {
    const bool exploring = report.command == "explore";
    if (summary.coverage.finished && summary.census.games == 0 && report.shard.whole()) {
        report.runs = {no_cases_run(
            summary.solution,
            "no game was played: " + counted(summary.census.skipped, "case") +
                " broke an assumption, and there is no other",
            summary.coverage.clipped ? "raise --bound" : "check the conditions given to assume")};
        summary.failure.emplace();
    }
    conclude(report);
    if (exploring && report.status == ExitStatus::ok && !summary.covers_its_share()) {
        report.status = ExitStatus::out_of_budget;
    }
    report.search = std::make_shared<const SearchSummary>(std::move(summary));
}

}  // namespace harness
