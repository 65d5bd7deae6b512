// How a process ended, in words.
#pragma once

#include <string>

#include "model/outcome.hpp"

namespace harness::inline model {

// "exited with code 3", "was killed by SIGSEGV (segmentation fault: ...)".
std::string describe_end(const Outcome& outcome);

}  // namespace harness::inline model
