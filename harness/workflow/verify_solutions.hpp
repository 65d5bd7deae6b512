// Plays a problem's own solutions for `verify`.
#pragma once

#include <vector>

#include "workflow/judge_tests.hpp"
#include "workflow/verify_checks.hpp"

namespace harness {

// Lists the problem's solutions in the log's summary, and returns those that this machine can
// build. It warns of the others; if that is all of them, it throws Error.
std::vector<Source> enter_solutions(const Problem& problem, CheckLog& log);

// This shard's runs. Notes in `result` what only the games can tell: the judge's messages, and
// the grades of a custom grader.
std::vector<Run> judge_solutions(const Setup& setup, JudgingOptions options,
                                 const Settings& settings, Sink& sink, VerifiedProblem& result);

}  // namespace harness
