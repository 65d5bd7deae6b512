// A static test's answer beside the solution's output, around the line where they part.
#pragma once

#include "explain/parting.hpp"
#include "report/console.hpp"

namespace harness::inline report {

void print_parting(Console& console, const Parting& parting);

}  // namespace harness::inline report
