// A problem's own solutions, each under the name of its expected verdict.
#pragma once

#include <filesystem>

#include "problem/manifest/manifest.hpp"
#include "problem/problem.hpp"

namespace harness::inline problem {

// Those in `folder`'s verdict folders, such as accepted/.
void add_verdict_folders(Problem& problem, const std::filesystem::path& folder);

// `solutions: {accepted: [a.cpp]}`, for a problem too small for folders.
void add_listed_solutions(Problem& problem, const Setting& solutions);

}  // namespace harness::inline problem
