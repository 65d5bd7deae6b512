// Plain folders of tests.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "problem/problem.hpp"

namespace harness::inline problem {

// Adds the tests and sample conversations among `files`, which are relative to `folder`.
void add_tests(Problem& problem, const std::filesystem::path& folder,
               std::vector<std::string> files);

// The same for all that is at or below `folder`.
void add_test_folder(Problem& problem, const std::filesystem::path& folder);
// With its answer, if one lies beside it; or all those in a zip.
void add_test_file(Problem& problem, const std::filesystem::path& input);

}  // namespace harness::inline problem
