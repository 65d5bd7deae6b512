// Reads and checks languages.yaml files.
#pragma once

#include <filesystem>
#include <vector>

#include "toolchain/language.hpp"

namespace harness::inline toolchain {

// A later file overrides an earlier one key by key, and its languages come first.
std::vector<Language> read_language_files(const std::vector<std::filesystem::path>& files);

}  // namespace harness::inline toolchain
