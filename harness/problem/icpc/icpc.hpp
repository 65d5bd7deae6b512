// What the parts of the ICPC loader share.
#pragma once

#include <filesystem>
#include <vector>

#include "problem/manifest/manifest.hpp"
#include "problem/problem.hpp"

namespace harness::icpc {

struct Package {
    Problem& problem;
    bool legacy = true;
    // testdata.yaml and graders, which early drafts of 2025-09 kept.
    bool graded = true;
};

// The entries whose names the format allows, in its order. Warns of the others.
std::vector<std::filesystem::directory_entry> allowed_entries(Problem& problem,
                                                              const std::filesystem::path& folder);

// Where the built-in comparison judges, refuses flags that it does not know, at `setting`.
void check_comparison_flags(const Problem& problem, const Setting& setting,
                            const std::vector<std::string>& flags);

void read_limits(const Package& package, const Setting& given);
void load_tests(const Package& package);
void load_submissions(const Package& package);
// Refuses a package whose tests are still only described in generators.yaml.
void check_generators(const Problem& problem);

}  // namespace harness::icpc
