// `spar play`: a person takes one side of a game.
#pragma once

#include <string>

#include "problem/load.hpp"
#include "results/report.hpp"
#include "results/sink.hpp"
#include "session/settings.hpp"

namespace harness::commands::replay {

// With a solution the person is its judge; with none, the person plays against the interactor.
Report play_by_hand(const std::string& solution, ProblemRequest request, int screen_fd,
                    const Settings& settings, Sink& sink);

}  // namespace harness::commands::replay
