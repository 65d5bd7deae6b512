// Making the files of a new problem, from templates, without touching any that exist.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace harness {

using NewFiles = std::map<std::string, std::string>;  // relative path to contents

// `text` as one YAML scalar, on one line.
std::string yaml_scalar(std::string_view text);

// All or none: if any of the files exists, that is an Error and nothing is written.
void create_files(const std::filesystem::path& folder, const NewFiles& files);

// A working problem. `extension` is cpp or py. Gives the names of its files.
std::vector<std::string> create_starter_problem(const std::filesystem::path& folder,
                                                bool interactive, const std::string& extension);

}  // namespace harness
