// A package may come from anyone, so it cannot name files that are not its own.
#pragma once

#include "problem/problem.hpp"

namespace harness::inline problem {

// Refuses a test or program that lies outside the package, by its path or by a link, and confines
// the programs' builds. In a git checkout, links may reach the rest of that checkout.
void confine_to_package(Problem& problem);

}  // namespace harness::inline problem
