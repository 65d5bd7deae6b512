// What `replay` and `play` share: one game, its transcript, and a report with one run.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "judge/runner.hpp"
#include "results/report.hpp"
#include "session/session.hpp"
#include "transcript/transcript.hpp"

namespace harness::commands::replay {

class LoneGame {
public:
    // Builds the problem's judges, and the solution unless it is empty.
    LoneGame(std::string command, Problem problem, const std::string& solution,
             const Settings& settings, Sink& sink);

    Session& session() { return session_; }
    const Selection& selection() const { return selection_; }
    const Program* solution() const;
    // The whole report, if the solution did not compile.
    std::optional<Report> compile_error(const ReplaySummary& summary) const;

    void with_runner(const std::function<void(Runner&)>& work);

    // Writes NAME.jsonl under --transcripts, else in .spar/, and gives its path: empty, with a
    // warning, if .spar/ cannot be written.
    std::string keep(const std::string& name, const TranscriptHeader& header,
                     const Recording& recording, const std::optional<GameOutcome>& result) const;
    std::string keep(const std::string& name, const TranscriptHeader& header,
                     const GameResult& result) const {
        return keep(name, header, *result.recording, result);
    }
    bool keeps(const Verdict& verdict) const {
        return !verdict.accepted() || !session_.records.transcripts.empty();
    }

    Report report(Run run, ReplaySummary summary) const;

private:
    std::string command_;
    Selection selection_;
    Session session_;
};

}  // namespace harness::commands::replay
