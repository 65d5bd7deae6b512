// `spar new`: the files of a problem that already works, from templates.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace harness::commands::start {

// A working problem. `extension` is cpp or py. Gives the names of its files.
std::vector<std::string> create_starter_problem(const std::filesystem::path& folder,
                                                bool interactive, const std::string& extension);

}  // namespace harness::commands::start
