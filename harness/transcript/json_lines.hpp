// The lines of spar's own format, each to and from its text. This is all of the format's JSON.
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "transcript/line_joiner.hpp"
#include "transcript/transcript.hpp"

namespace harness::inline transcript {

inline constexpr std::size_t picks_per_line = 4096;

// Each ends with a newline. The header holds the first picks_per_line picks.
std::string header_line(const TranscriptHeader& header);
std::string more_picks_line(std::span<const std::int64_t> picks);
std::string event_line(const Event& event);
std::string result_line(const GameOutcome& result);

struct MorePicks {
    std::vector<std::int64_t> values;
};

struct BadLine : std::runtime_error {
    enum class Cause { syntax, content, newer_version, not_a_transcript };
    BadLine(Cause why, const std::string& message) : std::runtime_error(message), cause(why) {}
    Cause cause;
};

// Both throw BadLine.
TranscriptHeader parse_header_line(std::string_view line);
std::variant<HeldEvent, MorePicks, GameOutcome> parse_body_line(std::string_view line);

}  // namespace harness::inline transcript
