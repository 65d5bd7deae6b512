// A static test's answer beside the solution's output, around the line where they part.
#pragma once

#include "report/console.hpp"
#include "results/parting.hpp"

namespace harness::inline report {

void print_parting(Console& console, const Parting& parting);

}  // namespace harness::inline report
