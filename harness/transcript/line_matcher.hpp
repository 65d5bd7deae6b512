// Checks what a program says against what a log says it said, reading no further than it must.
// Blanks at the end of a line, CRLF included, and empty lines at the very end do not count.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "transcript/divergence.hpp"
#include "transcript/recording.hpp"

namespace harness::inline transcript {

class LineMatcher {
public:
    // Gives the program's next bytes, or nothing at its end.
    using Reader = std::function<std::optional<std::string>()>;

    explicit LineMatcher(Side side) : side_(side) {}

    // Starts a pass. Lines go on being counted from the one before.
    void listen_to(Reader reader);

    // Each is false from the first divergence on.
    bool expect(std::string_view piece);  // of a line; checked once the line is whole
    bool expect_half_line();              // what there is of an unfinished line must have come
    bool expect_line_end();               // an unfinished line is all there is of it
    bool expect_silence();                // nothing follows

    bool has_unmatched_bytes() const { return line_start_ + half_checked_ < received_.size(); }
    const std::optional<Divergence>& divergence() const { return divergence_; }
    std::size_t lines_matched() const { return lines_; }
    bool blanks_differed() const { return blanks_differed_; }

private:
    bool match_line();
    std::string_view await_line(std::size_t enough);
    bool diverge(std::optional<std::string_view> expected, std::optional<std::string_view> got);

    Side side_;
    Reader reader_;
    bool reader_ended_ = false;
    std::string expected_;
    std::size_t half_checked_ = 0;
    std::string received_;
    std::size_t line_start_ = 0;
    std::size_t scanned_ = 0;  // of the line at line_start_, and known to hold no newline
    std::size_t lines_ = 0;
    bool blanks_differed_ = false;
    std::optional<Divergence> divergence_;
};

// Matches one side of a finished game against the log, to the end of the pass that each is in.
// `more_allowed` is for a log that was stopped while that side could still be talking.
void match_recording(LineMatcher& matcher, Side side, EventSource& log, EventSource& game,
                     bool more_allowed);

}  // namespace harness::inline transcript
