// The settings that are both problem flags and spar.yaml keys.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "problem/manifest/manifest.hpp"
#include "problem/problem.hpp"

namespace harness::inline problem {

std::vector<std::string> problem_keys();

// Checks the value and applies it. Paths in it are relative to `base`.
void apply_key(Problem& problem, const std::string& name, const Setting& value,
               const std::filesystem::path& base);

// The file or folder that a setting names, which must exist.
std::filesystem::path existing_path(const Setting& value, const std::filesystem::path& base);

double seconds_in(const Setting& value);
double mebibytes_in(const Setting& value);
// The name of a file in the solution's working folder; empty for a standard stream.
std::string stream_file_in(const Setting& value);

}  // namespace harness::inline problem
