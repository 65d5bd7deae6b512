// The flags that judging commands share, other than the problem's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/runner.hpp"
#include "model/shard.hpp"
#include "model/start.hpp"
#include "toolchain/build.hpp"

namespace harness::inline session {

enum class SandboxMode { off, best_effort, require };

// How programs are run.
struct Machine {
    unsigned workers = 1;
    bool pin = true;
    SandboxMode sandbox = SandboxMode::best_effort;
    std::optional<Start> start;  // none: as suits the command
    std::function<std::unique_ptr<Runner>(const Panel&, bool sandbox)> open_runner =
        open_process_runner;

    bool sandboxed() const { return sandbox != SandboxMode::off; }
};

// How the user's solutions are built. Judges share only the include folders.
struct Building {
    BuildOptions options;
    std::string language;  // empty: each one's own
};

// Which games are played.
struct Selection {
    std::uint64_t seed = 0;
    bool seed_given = false;
    Shard shard;
    std::vector<std::string> test_patterns;  // --test
    std::size_t repeats = 1;                 // how often each test is played
};

// What is shown and kept of them.
struct Records {
    std::filesystem::path transcripts;  // empty: failures only, in .spar/
    std::filesystem::path outputs;      // where each game's output is kept; empty: nowhere
    bool shows_output = false;          // each run holds what the solution printed
    bool verbose = false;
    bool wants_fingerprint = false;  // only the JSON shows it, and it reads every test
    // The flags, as typed, that decide a verdict: the problem's and the build's.
    // A command that repeats a game starts from them.
    std::vector<std::string> repeat_flags;
    bool flags_name_problem = false;

    // Whether an accepted game's recording is needed too.
    bool wants_every_game() const {
        return !transcripts.empty() || !outputs.empty() || shows_output;
    }
};

// What a command is given. It hands each part on to whatever uses it.
struct Settings {
    Machine machine;
    Building building;
    Selection selection;
    Records records;
};

}  // namespace harness::inline session
