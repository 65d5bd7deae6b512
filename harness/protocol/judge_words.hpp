// What a judge's own words give away, whatever its exit code says.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/calls.hpp"

namespace harness::inline protocol {

// Trimmed, and without the blank ones.
std::vector<std::string_view> worded_lines(std::string_view text);

// The usage text with which `text` begins; empty if it does not.
std::string usage_in(std::string_view text);
// How to call a judge that printed this usage text when it was called as `protocol` says.
std::string remedy_for_usage(std::string_view usage, bool interactor, Protocol protocol);

// Such as "WRONG" or "Error: too many queries".
bool sounds_like_refusal(std::string_view line);

}  // namespace harness::inline protocol
