// The scores of `spar run`: by group, against the best so far, and against each other.
#pragma once

#include "report/console.hpp"
#include "results/report.hpp"

namespace harness::inline report {

// Nothing unless the report has scores.
void print_scores(Console& console, const Report& report);

}  // namespace harness::inline report
