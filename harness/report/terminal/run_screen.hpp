// What `spar run` prints.
#pragma once

#include "report/console.hpp"
#include "results/report.hpp"

namespace harness::inline report {

void print_run_line(Console& console, const Run& run);

// The failures, the table if there are several solutions, and a last line with the outcome.
void print_run_summary(Console& console, const Report& report);

}  // namespace harness::inline report
