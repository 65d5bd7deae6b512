// Explains one failed run in one screen, from the run and its saved transcript.
#pragma once

#include "report/console.hpp"
#include "report/report.hpp"

namespace harness {

void print_failure(Console& console, const Run& run);

}  // namespace harness
