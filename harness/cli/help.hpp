// The help screens, made from the command table.
#pragma once

#include "cli/command.hpp"
#include "report/console.hpp"

namespace harness {

void print_overview(Console& console);
// Fits one screen, by only naming the shared options.
void print_help(Console& console, const Command& command);
void print_full_help(Console& console, const Command& command);

}  // namespace harness
