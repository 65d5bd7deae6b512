#include "workflow/lone_game.hpp"

#include <algorithm>
#include <utility>

#include "os/files.hpp"
#include "os/folders.hpp"
#include "workflow/record_run.hpp"
#include "workflow/workers.hpp"

namespace harness {
namespace {

bool is_own_transcript(const std::filesystem::path& path) {
    return std::filesystem::is_regular_file(path) &&
           read_file(path, 64).starts_with("{\"spar_transcript\":");
}

}  // namespace

LoneGame::LoneGame(std::string command, Problem problem, const std::string& solution,
                   Settings settings, Sink& sink)
    : command_(std::move(command)), settings_(std::move(settings)), sink_(sink) {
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
    const std::string stem = name.substr(name.size() - std::min(name.size(), longest_name));
    try {
        const auto folder =
            settings_.transcripts.empty() ? make_state_folder() : settings_.transcripts;
        auto path = folder / (stem + ".jsonl");
        // A game by hand cannot be had again, so none takes the place of another.
        for (unsigned number = 2;
             std::filesystem::exists(path) && (command_ == "play" || !is_own_transcript(path));
             ++number) {
            path = folder / (stem + "-" + std::to_string(number) + ".jsonl");
        }
        write_transcript(path, header, recording, result);
        return path.string();
    } catch (const Error& error) {
        if (!settings_.transcripts.empty()) throw;
        sink_.on(Warning{{.message = "no transcript was kept: " + error.diagnostic().message,
                          .help = "choose another place with --transcripts DIR"}});
        return {};
    }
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
            .mismatch = result.mismatch,
            .source = solution() == nullptr ? "" : display_path(solution()->source)};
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
