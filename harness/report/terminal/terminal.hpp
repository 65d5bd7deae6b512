// What people see while a command runs, and when it ends.
#pragma once

#include <memory>

#include "results/sink.hpp"

namespace harness::inline report {

// Results go to `fd`; notices, warnings and progress go to stderr.
std::unique_ptr<Sink> open_terminal(int fd, bool list_runs);

}  // namespace harness::inline report
