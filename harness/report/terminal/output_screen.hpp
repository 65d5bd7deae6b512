// What a solution printed on the user's own input, beside what the reference did.
#pragma once

#include "report/console.hpp"
#include "results/run.hpp"

namespace harness::inline report {

// False if some of the output had to be left out.
bool print_output(Console& console, const Printed& printed);

}  // namespace harness::inline report
