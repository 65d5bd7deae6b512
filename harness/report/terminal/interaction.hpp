// A game in the form of ICPC's .interaction files.
#pragma once

#include "report/console.hpp"
#include "transcript/transcript.hpp"

namespace harness::inline report {

void print_interaction(Console& console, Transcript& transcript);

}  // namespace harness::inline report
