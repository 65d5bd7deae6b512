// The TRANSCRIPT of `show` and `replay`.
#pragma once

#include "cli/command.hpp"

namespace harness::cli {

// With no operands, supplies the newest transcript and says which that is.
Arguments with_transcript(Arguments arguments, const std::string& command);

}  // namespace harness::cli
