// The options that `stress` and `explore` share.
#pragma once

#include <vector>

#include "cli/command.hpp"
#include "workflow/search.hpp"

namespace harness {

// `own`, then the shared ones.
std::vector<Option> search_options(std::vector<Option> own);

using Search = Report (*)(Problem, const SearchRequest&, const Settings&, Sink&);

// Fills in the shared part of `request`, and runs the search.
ExitStatus run_search(const std::string& command, Search search, SearchRequest request,
                      const Arguments& arguments);

}  // namespace harness
