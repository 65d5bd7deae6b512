// Finds a score in what a contest's tool printed.
#pragma once

#include <string>
#include <string_view>

namespace harness::inline protocol {

inline constexpr const char* default_score_pattern =
    R"(\bScore\s*=\s*(-?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?))";

// Throws Error if it is no regular expression.
void check_score_pattern(const std::string& pattern);

struct ScoreLine {
    std::string_view line;  // empty if there is none
    std::string score;      // the pattern's first group, or else all that it matched
};

// The last match. A pattern is tried on one line at a time.
ScoreLine find_score(std::string_view text, const std::string& pattern);

}  // namespace harness::inline protocol
