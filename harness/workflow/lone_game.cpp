#include "workflow/lone_game.hpp"

#include <algorithm>
#include <utility>

#include "os/folders.hpp"
#include "workflow/record_run.hpp"
#include "workflow/workers.hpp"

namespace harness {

LoneGame::LoneGame(std::string command, Problem problem, const std::string& solution,
                   Settings settings, Sink& sink)
    : command_(std::move(command)), settings_(std::move(settings)) {
    std::vector<Source> solutions;
    if (!solution.empty()) solutions.push_back(solution_source(problem, solution));
    setup_ = set_up(std::move(problem), solutions, {}, settings_, sink);
}

const Program* LoneGame::solution() const {
    if (setup_.entrants.empty()) return nullptr;
    const std::optional<Program>& program = setup_.entrants.front().build.program;
    return program ? &*program : nullptr;
}

std::optional<Report> LoneGame::compile_error(const ReplaySummary& summary) const {
    if (setup_.entrants.empty() || solution() != nullptr) return std::nullopt;
    return report(compile_error_run(setup_.entrants.front(), ""), summary);
}

void LoneGame::in_arena(const std::function<void(Arena&)>& work) {
    Workers(setup_.panel, settings_, 1).run_alone(work);
}

std::string LoneGame::keep(const std::string& name, const TranscriptHeader& header,
                           const Recording& recording,
                           const std::optional<TranscriptResult>& result) const {
    constexpr std::size_t longest_name = 200;
    const auto folder = settings_.transcripts.empty() ? make_state_folder() : settings_.transcripts;
    const std::size_t excess = name.size() - std::min(name.size(), longest_name);
    const auto path = folder / (name.substr(excess) + ".jsonl");
    write_transcript(path, header, recording, result);
    return path.string();
}

std::string LoneGame::keep(const std::string& name, const TranscriptHeader& header,
                           const GameResult& result) const {
    return keep(name, header, *result.recording,
                TranscriptResult{result.verdict, result.usage, result.queries, result.mismatch});
}

Run LoneGame::run_of(const std::string& test, const GameResult& result) const {
    return {.solution = solution() == nullptr ? "" : solution()->name,
            .test = test,
            .verdict = result.verdict,
            .usage = result.usage,
            .queries = result.queries,
            .mismatch = result.mismatch};
}

Report LoneGame::report(Run run, ReplaySummary summary) const {
    Report report{.command = command_,
                  .problem = setup_.panel.problem.name,
                  .seed = settings_.seed,
                  .fingerprint = settings_.wants_fingerprint ? fingerprint_of(setup_) : "",
                  .limits = setup_.panel.problem.limits,
                  .runs = {std::move(run)},
                  .replay = std::make_shared<ReplaySummary>(std::move(summary))};
    conclude(report);
    return report;
}

}  // namespace harness
