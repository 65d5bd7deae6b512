// One reader for each format of log.
#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "transcript/line_joiner.hpp"
#include "transcript/log_file.hpp"
#include "transcript/transcript.hpp"

namespace harness {

class LogReader : public Transcript {
public:
    LogReader(LogFile file, LogFormat format) : file_(std::move(file)) {
        header_.format = format;
        header_.has_test = false;
    }

    std::optional<Event> next() final;
    const TranscriptHeader& header() const final { return header_; }
    const std::optional<TranscriptResult>& result() const final { return result_; }
    bool cut_short() const final { return cut_short_; }

protected:
    // Reads on, feeding what it finds to lines_. False at the end of the log.
    virtual bool advance() = 0;

    LogFile file_;
    LineJoiner lines_;
    TranscriptHeader header_;
    std::optional<TranscriptResult> result_;
    bool cut_short_ = false;

private:
    bool ended_ = false;
};

std::unique_ptr<Transcript> read_spar_log(LogFile file, PicksKept picks);

}  // namespace harness
