// A log that has been read to its end, and so is known to be sound, and can be read again cheaply.
#pragma once

#include <filesystem>
#include <optional>

#include "transcript/transcript.hpp"

namespace harness {

struct LoadedLog {
    std::filesystem::path path;
    TranscriptHeader header;
    Recording events;
    std::optional<TranscriptResult> result;
    bool cut_short = false;
    std::size_t passes = 1;
};

LoadedLog load_log(const std::filesystem::path& path, PicksKept picks = PicksKept::all);

}  // namespace harness
