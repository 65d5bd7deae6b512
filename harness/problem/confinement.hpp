// A package may come from anyone, so it cannot name files that are not its own.
#pragma once

#include <filesystem>

#include "problem/problem.hpp"

namespace harness::inline problem {

// Refuses a test or program that lies outside the package, by its path or by a link, and confines
// the programs' builds. In a git checkout, links may reach the rest of that checkout.
void confine_to_package(Problem& problem);
void confine_programs_of_tests(Problem& problem);

// Refuses to write to an archive or a bundled problem, or through a link that leaves a package.
void check_may_write(const ProblemTerms& problem, const std::filesystem::path& file);

// The real path of the git checkout that holds a package's folder. Empty for an unpacked archive.
std::filesystem::path checkout_around(const std::filesystem::path& root);

}  // namespace harness::inline problem
