// The first line at which a live program left the log.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "model/event.hpp"

namespace harness::inline transcript {

struct Divergence {
    Side side = Side::solution;
    std::size_t line = 0;  // among that side's lines, from 1
    // Without line ends, and cut around the difference if long.
    std::optional<std::string> expected;  // none: the log has no more
    std::optional<std::string> got;       // none: the program said no more
};

// "the solution's line 3 is `7`, but the log has `5`".
std::string describe(const Divergence& divergence);

}  // namespace harness::inline transcript
