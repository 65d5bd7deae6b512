// A build's compiler flags and search path, from its language and the user's options.
#pragma once

#include <filesystem>
#include <vector>

#include "toolchain/build.hpp"
#include "toolchain/language.hpp"

namespace harness::inline toolchain {

struct BuildFlags {
    Words words;
    bool sanitized = false;
    bool customised = false;                     // the user gave --std or --compile-flags
    std::vector<std::filesystem::path> search;   // where headers and modules are looked for
    std::vector<std::filesystem::path> folders;  // that `words` name, as with -I
    std::vector<std::filesystem::path> files;    // ... as with -include
};

BuildFlags flags_for(const Language& language, const BuildJob& job);

}  // namespace harness::inline toolchain
