// The test plan in spar.yaml: groups of tests, with their points and what is expected in them.
#pragma once

#include <filesystem>

#include "problem/manifest/manifest.hpp"
#include "problem/problem.hpp"

namespace harness::spar {

std::filesystem::path test_folder_of(const ProblemTerms& problem, const Setting& manifest);

// Puts the planned tests among those that the problem has from `folder`, and groups them all.
void read_plan(Problem& problem, const Setting& groups, const std::filesystem::path& folder);

// The part that needs the problem's solutions and judges, which may be found by name.
void finish_plan(Problem& problem, const Setting& manifest);

}  // namespace harness::spar
