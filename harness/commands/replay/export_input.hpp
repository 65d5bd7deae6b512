// The judge's side of a log as a plain file, for a debugger.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "transcript/loaded_log.hpp"

namespace harness::commands::replay {

// All that the solution could read in that pass, counted from 1.
void export_input(const LoadedLog& log, std::size_t pass, const std::filesystem::path& path);

// Throws Error if `target` is one of `inputs`, or a program's source.
void refuse_to_overwrite(const std::filesystem::path& target,
                         const std::vector<std::string>& inputs);

}  // namespace harness::commands::replay
