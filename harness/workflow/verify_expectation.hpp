// Holds one solution's runs to what its problem expects of it.
#pragma once

#include <span>

#include "workflow/verify_checks.hpp"

namespace harness {

// Sets the solution's standing and each run's `expected`, and logs what is wrong. Unless the runs
// are `complete`, what another test could still put right leaves it undecided.
void hold_to_expectation(VerifiedSolution& solution, std::span<Run> runs, bool complete,
                         CheckLog& log);

}  // namespace harness
