// Takes one game from its first pass to its verdict.
#pragma once

#include <filesystem>

#include "judge/game.hpp"
#include "judge/workbench.hpp"

namespace harness {

GameResult referee_game(Workbench& bench, const Game& game);

}  // namespace harness
