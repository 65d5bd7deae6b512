// What a transcript must say of its game for the game to be played again without the command line.
#pragma once

#include "judge/game.hpp"
#include "session/session.hpp"
#include "transcript/transcript.hpp"

namespace harness::inline session {

TranscriptHeader transcript_header(const Session& session, const Game& game,
                                   const GameResult& result);

// The inverse, for the picks and the seed.
Steering recorded_steering(const TranscriptHeader& header);

}  // namespace harness::inline session
