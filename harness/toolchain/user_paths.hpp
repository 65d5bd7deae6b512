// Programs are built and run from copies in the cache, but messages should name the user's files.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace harness::inline toolchain {

// From each copy's path in its folder to the user's file. "." is the folder itself.
using Originals = std::map<std::string, std::filesystem::path>;

// `text` is a compiler's words or a program's stderr.
std::string with_user_paths(std::string text, const std::filesystem::path& copy_folder,
                            const Originals& originals);

}  // namespace harness::inline toolchain
