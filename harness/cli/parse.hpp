// From the words on the command line to a command and its arguments.
#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace harness::cli {

// Both throw Error, with a suggestion, for a name that they do not know.
const Command& command_named(const std::string& name);
Arguments parse_arguments(const Command& command, const std::vector<std::string>& words);

}  // namespace harness::cli
