// What `replay` and `play` share: one game, its transcript, and a report with one run.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "judge/arena.hpp"
#include "report/replay_summary.hpp"
#include "transcript/transcript.hpp"
#include "workflow/setup.hpp"

namespace harness {

class LoneGame {
public:
    // Builds the problem's judges, and the solution unless it is empty.
    LoneGame(std::string command, Problem problem, const std::string& solution, Settings settings,
             Sink& sink);

    Panel& panel() { return setup_.panel; }
    const Settings& settings() const { return settings_; }
    const Program* solution() const;
    // The whole report, if the solution did not compile.
    std::optional<Report> compile_error(const ReplaySummary& summary) const;

    void in_arena(const std::function<void(Arena&)>& work);

    // Writes NAME.jsonl under --transcripts, else in .spar/, and gives its path: empty, with a
    // warning, if .spar/ cannot be written.
    std::string keep(const std::string& name, const TranscriptHeader& header,
                     const Recording& recording,
                     const std::optional<TranscriptResult>& result) const;
    std::string keep(const std::string& name, const TranscriptHeader& header,
                     const GameResult& result) const;
    bool keeps(const Verdict& verdict) const {
        return !verdict.accepted() || !settings_.transcripts.empty();
    }

    Run run_of(const std::string& test, const GameResult& result) const;
    Report report(Run run, ReplaySummary summary) const;

private:
    std::string command_;
    Settings settings_;
    Sink& sink_;
    Setup setup_;
};

}  // namespace harness
