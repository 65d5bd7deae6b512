// What a problem asks of the builds of its solutions: graders, flags and include folders.
#pragma once

#include <vector>

#include "problem/problem.hpp"
#include "results/sink.hpp"

namespace harness::inline session {

// Applies them to `solutions`, and to the problem's own solutions and its reference. A solution
// with no main and no grader gets one by name. Judges get the include folders alone.
void apply_build_terms(ProblemTerms& problem, std::vector<Source>& solutions, Sink& sink);

}  // namespace harness::inline session
