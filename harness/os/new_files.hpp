// Making several files at once, without touching any that exist.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace harness::inline os {

using NewFiles = std::map<std::string, std::string>;  // relative path to contents

// All or none: if any of the files exists, that is an Error and nothing is written.
void create_files(const std::filesystem::path& folder, const NewFiles& files);

}  // namespace harness::inline os
