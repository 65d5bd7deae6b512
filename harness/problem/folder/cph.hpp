// The tests that the cph editor extension keeps for a source, in .cph/ beside it.
#pragma once

#include <filesystem>

#include "problem/problem.hpp"

namespace harness::inline problem {

// Adds them, with their limits where nothing else gives any. Gives their file; empty if none.
std::filesystem::path add_cph_tests(Problem& problem, const std::filesystem::path& solution);

}  // namespace harness::inline problem
