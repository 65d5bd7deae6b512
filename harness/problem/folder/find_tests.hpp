// Finds the tests of a folder that has no manifest to name them.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "problem/load.hpp"

namespace harness::inline problem {

// `judges` are the lower-case stems of sources that are no solutions. Says what it found, as in
// "3 tests in tests/", a place to an item.
std::vector<std::string> find_tests(Problem& problem, const ProblemRequest& request,
                                    const std::set<std::string>& judges);

}  // namespace harness::inline problem
