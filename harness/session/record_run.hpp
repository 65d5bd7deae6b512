// From a played game to a line of the report, and a transcript where one is kept.
#pragma once

#include "judge/game.hpp"
#include "results/run.hpp"
#include "session/session.hpp"

namespace harness::inline session {

Run run_of(const Game& game, const GameOutcome& outcome);

// A failure's transcript is always kept, and any other under --transcripts or with `keep`.
// Safe to call from several threads.
Run record_run(const Session& session, const Game& game, const GameResult& result,
               bool keep = false);

// The command that judges this solution in the same way.
std::string command_to_run(const Session& session, const Program& solution,
                           const std::string& subcommand = "run");

Run compile_error_run(const Entrant& entrant, const std::string& test);

}  // namespace harness::inline session
