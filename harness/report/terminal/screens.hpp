// What each command says on the terminal when it ends.
#pragma once

#include "report/console.hpp"

#include "results/report.hpp"

namespace harness::inline report {

// Each prints all that its command has to say, failures included.
void print_search(Console& console, const Report& report);
void print_replay(Console& console, const Report& report);
void print_verify(Console& console, const Report& report);
void print_audit(Console& console, const Report& report);

}  // namespace harness::inline report
