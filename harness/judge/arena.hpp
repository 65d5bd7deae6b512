// One worker's place to judge: a keeper for each role, and a folder for protocol files.
// It belongs to one thread, and its programs run on that thread's CPUs.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/game.hpp"
#include "judge/panel.hpp"

namespace harness {

struct Generated {
    std::optional<Verdict> failure;  // JE, naming the generator
    bool skipped = false;            // it broke spar::assume
    bool sdk = false;
    std::vector<Pick> picks;
};

struct Validation {
    bool valid = true;
    std::string message;             // which validator refused, and its words
    std::optional<Verdict> failure;  // JE: a validator crashed or passed its limits
};

// Every call throws Interrupted on Ctrl-C.
class Arena {
public:
    Arena(const Panel& panel, bool sandbox);
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena();

    // A static test with no answer file gets one from the reference, if the panel has one.
    GameResult play(const Game& game);

    // Runs a generator with its stdout in `output`. Files that it makes stay in
    // generator_scratch() until the next call.
    Generated generate(const Program& generator, const std::vector<std::string>& arguments,
                       const Steering& steering, const std::filesystem::path& output, bool warm);
    std::filesystem::path generator_scratch();
    Validation validate(const TestCase& test, bool warm);
    // Writes what `solution` answers, or the interactor's output file, to `answer`. Gives JE if
    // it fails.
    std::optional<Verdict> write_answer(const Program& solution, const TestCase& test,
                                        const std::filesystem::path& answer);

    // For the caller's own files, such as a generated test. Judges can read it; solutions cannot.
    const std::filesystem::path& folder() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace harness
