// Plays a problem's own solutions for `verify`.
#pragma once

#include <vector>

#include "commands/verify/checks.hpp"
#include "session/judge_tests.hpp"
#include "session/session.hpp"

namespace harness::commands::verify {

// Lists the chosen solutions in the log's summary, and returns those that this machine can
// build. It warns of the others; if that is all of them, it throws Error.
std::vector<Source> enter_solutions(const Problem& problem, const std::vector<Submission>& chosen,
                                    CheckLog& log);

// This shard's runs. Notes in `result` what only the games can tell: the judge's messages, and
// the grades of a custom grader.
std::vector<Run> judge_solutions(const Session& session, JudgingOptions options,
                                 VerifiedProblem& result);

}  // namespace harness::commands::verify
