// The versioned log of one game; docs/transcripts.md gives the format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/limits.hpp"
#include "model/outcome.hpp"
#include "model/protocol.hpp"
#include "model/ruling.hpp"
#include "model/verdict.hpp"
#include "transcript/recording.hpp"

namespace harness {

struct RecordedProgram {
    std::string role;  // "solution", "interactor", "checker"
    std::string path;
    std::string hash;
};

struct TranscriptHeader {
    std::string problem;  // what -p would take; empty for a problem given in flags
    std::string test;
    bool interactive = true;
    Protocol protocol = Protocol::testlib;
    Limits limits;
    std::vector<RecordedProgram> programs;
    std::optional<std::vector<std::int64_t>> picks;  // the replies; none without the SDK
};

struct TranscriptResult {
    Verdict verdict;
    Usage usage;
    std::size_t queries = 0;
    std::optional<Mismatch> mismatch;
};

void write_transcript(const std::filesystem::path& path, const TranscriptHeader& header,
                      const Recording& recording, const TranscriptResult& result);

// A log being streamed, spar's own or another tool's.
class Transcript : public EventSource {
public:
    virtual const TranscriptHeader& header() const = 0;
    // Both are known once next() has given nothing.
    virtual const std::optional<TranscriptResult>& result() const = 0;
    virtual bool cut_short() const = 0;
};

std::unique_ptr<Transcript> open_transcript(const std::filesystem::path& path);

}  // namespace harness
