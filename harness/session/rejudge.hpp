// Feeds a log's solution lines to the real judge: `replay --judge`, and `verify` on samples.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

#include "judge/runner.hpp"
#include "session/session.hpp"
#include "transcript/divergence.hpp"
#include "transcript/loaded_log.hpp"

namespace harness::inline session {

struct Rejudged {
    // Of the attempt that came nearest. With a divergence its verdict is WA `diverged`, unless
    // the judge broke or itself rejected one of the log's lines.
    GameResult result;
    TestCase test;  // a guessed one is in the runner's folder
    std::optional<Divergence> divergence;
    std::size_t games = 0;
    bool gave_up = false;  // the budget ended before every choice of the judge was tried
};

inline constexpr std::size_t default_rejudge_games = 3000;

// Where the log has no picks, searches an SDK interactor's for the recorded replies. With no
// `test`, also searches for one: the judge's opening lines, the problem's tests, drawn cases.
Rejudged rejudge(Runner& runner, const Session& session, const LoadedLog& log,
                 const std::optional<TestCase>& test,
                 std::size_t most_games = default_rejudge_games);

}  // namespace harness::inline session
