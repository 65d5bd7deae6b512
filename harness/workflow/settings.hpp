// The flags that every judging command shares, other than the problem's.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "model/shard.hpp"
#include "toolchain/build.hpp"

namespace harness {

enum class SandboxMode { off, best_effort, require };

struct Settings {
    unsigned workers = 1;
    bool pin = true;
    bool cold = false;
    bool warm = false;  // --warm: judge_tests, which is cold otherwise, starts programs warm
    SandboxMode sandbox = SandboxMode::best_effort;
    std::uint64_t seed = 0;
    bool seed_given = false;
    Shard shard;
    BuildOptions build;                      // for solutions; judges share only include_dirs
    std::string language;                    // of solutions; empty: each one's own
    std::filesystem::path transcripts;       // empty: failures only, in .spar/
    std::vector<std::string> test_patterns;  // --test
    bool verbose = false;
    bool wants_fingerprint = false;  // only the JSON shows it, and it reads every test

    // The flags, as typed, that decide a verdict: the problem's and the build's.
    // A command that repeats a game starts from them.
    std::vector<std::string> repeat_flags;

    bool sandboxed() const { return sandbox != SandboxMode::off; }
};

}  // namespace harness
