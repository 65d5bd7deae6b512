// What a transcript must say of its game for the game to be played again without the command line.
#pragma once

#include "judge/game.hpp"
#include "transcript/transcript.hpp"
#include "workflow/settings.hpp"

namespace harness {

TranscriptHeader transcript_header(const Panel& panel, const Game& game, const GameResult& result,
                                   const Settings& settings);

// The inverse, for how programs are called: sets the problem's fields from the header's.
void apply_recorded_calls(const TranscriptHeader& header, Problem& problem);

}  // namespace harness
