// Gets answers from a reference, whose failures are never a solution's.
#pragma once

#include "judge/game.hpp"
#include "judge/workspace.hpp"

namespace harness::inline judge {

// Plays game.solution as the reference, and leaves its answer in game.answer_to. Any failure is
// JE.
GameResult play_reference(Workspace& space, const Game& game);

// Judges a static game against what the panel's reference answers.
GameResult play_against_reference(Workspace& space, const Game& game);

}  // namespace harness::inline judge
