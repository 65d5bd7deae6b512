// Function-call problems: the solution has no main of its own, and a grader calls it.
#pragma once

#include <filesystem>
#include <vector>

#include "model/source.hpp"
#include "toolchain/layout.hpp"

namespace harness::inline toolchain {

// Adds the source's grader, if it has one in its language.
void add_grader(Layout& layout, const Source& source);

// Whether one of the source's graders would be built in.
bool has_grader(const Source& source);

// Whether it has such a grader, and would do nothing without it.
bool needs_grader(const Source& source);

// The grader that the source needs, found by name beside it or in `root`, or in a folder such as
// cpp/ there. Empty if there is none.
std::filesystem::path find_grader(const Source& source, const std::filesystem::path& root);

}  // namespace harness::inline toolchain
