// Ordering and matching the names of tests and solutions.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace harness::inline problem {

// "2" before "10"; letter case only breaks ties.
bool natural_less(std::string_view a, std::string_view b);

// Whether `glob` matches `path` or a folder above it. `*` and `?` stay within one name, and
// braces list alternatives.
bool glob_covers(std::string_view glob, std::string_view path);

// The tests that --test selects, by index: those that a glob covers, from the start of the name
// or after a slash; where that is none, those whose name contains the pattern.
std::vector<std::size_t> names_selected(const std::string& pattern,
                                        const std::vector<std::string>& names);

}  // namespace harness::inline problem
