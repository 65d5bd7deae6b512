// Settings that are each valid, but cannot hold together.
#pragma once

#include "problem/problem.hpp"

namespace harness::inline problem {

// Throws Error for a contradiction, and adds a warning for a setting that has no effect.
void check_consistency(Problem& problem);

}  // namespace harness::inline problem
