// A hard limit that spar inherited cannot be raised, and may leave a program less than it is due.
#pragma once

#include "model/limits.hpp"
#include "model/outcome.hpp"
#include "model/program.hpp"

namespace harness::inline process {

// What a launch was due.
struct Allowance {
    ProcessLimits limits;
    Runtime runtime = Runtime::none;
    bool reserves_addresses = false;  // far more than it uses
};

Allowance allowance_of(const Program& program, const ProcessLimits& limits);

// For Outcome::low_ulimit.
char ulimit_behind(const Outcome& outcome, const Allowance& due);

}  // namespace harness::inline process
