// Fills a cache entry: copies the sources in, and runs the compiler or the build script.
#pragma once

#include <optional>
#include <string>

#include "toolchain/plan.hpp"
#include "toolchain/precompiled.hpp"

namespace harness::inline toolchain {

struct Compiled {
    std::optional<Record> record;  // the finished entry's; none if it did not compile
    std::string words;             // the compiler's, with the cache's paths in them
    bool raced = false;            // a header changed meanwhile, so nothing was kept
    std::optional<HeaderRequest> wanted_header;
};

// Waits if another thread or process is making the same entry.
Compiled compile_into(const BuildPlan& plan, const CacheEntry& entry);

// The compiler's words, naming the user's files in place of their copies.
std::string words_for_user(std::string words, const BuildPlan& plan, const CacheEntry& entry);

// How to start a script, whether or not it has a #! line.
Words script_command(const std::filesystem::path& script);

}  // namespace harness::inline toolchain
