// `spar replay`, in each of its modes.
#pragma once

#include <cstddef>
#include <string>

#include "problem/load.hpp"
#include "results/report.hpp"
#include "results/sink.hpp"
#include "session/rejudge.hpp"
#include "session/settings.hpp"
#include "transcript/loaded_log.hpp"

namespace harness::commands::replay {

struct ReplayRequest {
    std::string log;
    std::string solution;  // empty: the recorded one
    ProblemRequest problem;
    std::size_t most_games = default_rejudge_games;
    std::string rematch;  // the same command line, with --live
};

// Also says if it was cut short, and refuses a log that has no conversation to play.
LoadedLog load_log_to_replay(const std::string& path, PicksKept picks, Sink& sink);

Report replay_recorded(const ReplayRequest& request, const Settings& settings, Sink& sink);
Report replay_live(const ReplayRequest& request, const Settings& settings, Sink& sink);
Report replay_judge(const ReplayRequest& request, const Settings& settings, Sink& sink);
// `request.log` is a statement's input block.
Report replay_statement(const ReplayRequest& request, const std::string& output_block,
                        const Settings& settings, Sink& sink);
// Becomes gdb, and so returns only if the solution does not compile.
Report replay_in_debugger(const ReplayRequest& request, std::size_t pass, const Settings& settings,
                          Sink& sink);

}  // namespace harness::commands::replay
