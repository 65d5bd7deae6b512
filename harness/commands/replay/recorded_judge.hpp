// Plays a log's judge against a live solution.
#pragma once

#include <optional>

#include "judge/runner.hpp"
#include "transcript/divergence.hpp"
#include "transcript/loaded_log.hpp"

namespace harness::commands::replay {

struct RecordedMatch {
    // Its verdict is AC unless the solution itself failed. Its recording has the log's test.
    GameResult result;
    std::optional<Divergence> divergence;
    bool blanks_differed = false;
};

// `game` gives the solution and its arguments. The runner's panel must have no judges.
RecordedMatch play_recorded_judge(Runner& runner, const LoadedLog& log, Game game);

}  // namespace harness::commands::replay
