// Where transcripts are kept, and under what names.
#pragma once

#include <filesystem>
#include <optional>

#include "transcript/transcript.hpp"

namespace harness::inline session {

// A file in `folder` named for the solution and the test, as in a-sample-1.jsonl. It holds either
// an earlier transcript of that same pairing, or nothing: then it is made, empty, so that no other
// thread or process takes it.
std::filesystem::path claim_transcript_file(const std::filesystem::path& folder,
                                            const TranscriptHeader& header);

// The one last written to this folder's .spar/.
std::optional<std::filesystem::path> newest_transcript();

}  // namespace harness::inline session
