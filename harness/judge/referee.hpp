// Takes one game from its first pass to its verdict.
#pragma once

#include <filesystem>

#include "judge/game.hpp"
#include "judge/workspace.hpp"

namespace harness::inline judge {

GameResult referee_game(Workspace& space, const Game& game);

}  // namespace harness::inline judge
