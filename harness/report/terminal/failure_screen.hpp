// Explains one failed run in one screen, from the run and its saved transcript.
#pragma once

#include "report/console.hpp"
#include "results/report.hpp"

namespace harness::inline report {

// A search's test is in no file that the user knows, and has been made small to be read.
enum class TestShown { opening, whole_if_short };

void print_failure(Console& console, const Run& run, TestShown test = TestShown::opening);
// Where there are too many for that: the verdict, its cause and the transcript's path.
void print_brief_failure(Console& console, const Run& run);

}  // namespace harness::inline report
