// A log that has been read to its end, and so is known to be sound, and can be read again cheaply.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "transcript/transcript.hpp"

namespace harness::inline transcript {

struct LoadedLog {
    std::filesystem::path path;
    TranscriptHeader header;
    std::vector<Recording> passes;  // at least one
    std::optional<GameOutcome> result;
    bool cut_short = false;
    bool has_talk = false;  // either side said something

    std::optional<VerdictKind> verdict() const {
        return result ? std::optional(result->verdict.kind) : std::nullopt;
    }
    // It crashed, stalled or passed a limit, so the judge did not decide the game.
    bool solution_failed() const {
        return result && !result->verdict.accepted() && verdict() != VerdictKind::wa &&
               verdict() != VerdictKind::je;
    }
};

LoadedLog load_log(const std::filesystem::path& path, PicksKept picks = PicksKept::all);

// Writes the bytes of one kind and side of event. False if there were none.
bool write_events(const Recording& pass, EventKind kind, Side side,
                  const std::filesystem::path& path);

}  // namespace harness::inline transcript
