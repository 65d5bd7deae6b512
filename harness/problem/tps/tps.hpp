// What the parts of the TPS loader share.
#pragma once

#include <filesystem>
#include <string>

#include "problem/problem.hpp"

namespace harness::tps {

// Built by the standard that the Makefile beside it names.
Source tps_program(const Problem& problem, const std::filesystem::path& file);

// The tests, their subtasks and their validators.
void load_source_tests(Problem& problem);
void load_exported_tests(Problem& problem);

}  // namespace harness::tps
