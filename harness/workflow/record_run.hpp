// From a played game to a line of the report, and a transcript where one is kept.
#pragma once

#include "judge/game.hpp"
#include "report/report.hpp"
#include "workflow/settings.hpp"
#include "workflow/setup.hpp"

namespace harness {

// A failure's transcript is always kept, and any other under --transcripts or with `keep`.
// Safe to call from several threads.
Run record_run(const Panel& panel, const Game& game, const GameResult& result,
               const Settings& settings, bool keep = false);

// The command that judges this solution in the same way.
std::string command_to_run(const Problem& problem, const Program& solution,
                           const Settings& settings, const std::string& subcommand = "run");

Run compile_error_run(const Entrant& entrant, const std::string& test);

}  // namespace harness
