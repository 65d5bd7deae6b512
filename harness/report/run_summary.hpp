// What `spar run` prints.
#pragma once

#include "report/console.hpp"
#include "report/report.hpp"

namespace harness {

void print_run_line(Console& console, const Run& run);

// The failures, the table if there are several solutions, and a last line with the outcome.
void print_run_summary(Console& console, const Report& report);

}  // namespace harness
