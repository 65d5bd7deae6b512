// The options that `stress` and `explore` share.
#pragma once

#include <vector>

#include "cli/command.hpp"
#include "commands/search/search.hpp"

namespace harness::cli {

// `own`, then the shared ones.
std::vector<Option> search_options(std::vector<Option> own);

using Search = Report (*)(Problem, const commands::search::SearchRequest&, const Settings&, Sink&);

// Fills in the shared part of `request`, and runs the search.
ExitStatus run_search(const std::string& command, Search search,
                      commands::search::SearchRequest request, const Arguments& arguments);

}  // namespace harness::cli
