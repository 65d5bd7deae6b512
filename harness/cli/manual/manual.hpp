// The reference pages and shell completions, made from the command table.
#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace harness::cli {

std::vector<Command> listed_commands();

std::string man_page();
std::string markdown_reference();

std::string bash_completion();
std::string zsh_completion();
std::string fish_completion();

}  // namespace harness::cli
