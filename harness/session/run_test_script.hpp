// Runs the shell script that makes a package's tests, in a contained copy that the cache keeps.
#pragma once

#include "problem/problem.hpp"
#include "results/sink.hpp"
#include "session/settings.hpp"

namespace harness::inline session {

// The problem, loaded again with the tests of its script, if it has one. A script that fails
// leaves the problem as it was, with a warning added.
Problem with_scripted_tests(Problem problem, const Machine& machine, Sink& sink);

}  // namespace harness::inline session
