// Says why a game stopped making progress, and what to do about it.
#pragma once

#include "verdict/decide.hpp"

namespace harness::inline verdict {

Verdict explain_stall(const Facts& facts, const Contest& contest);

}  // namespace harness::inline verdict
