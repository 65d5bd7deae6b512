// How near a search's games came to the limits: the worst of each measure, and its histogram.
#pragma once

#include "report/console.hpp"
#include "results/search_summary.hpp"

namespace harness::inline report {

void print_worst_cases(Console& console, const SearchSummary& summary, const Limits& limits);

}  // namespace harness::inline report
