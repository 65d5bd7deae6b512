// What the parts of the ICPC loader share.
#pragma once

#include <filesystem>
#include <vector>

#include "problem/manifest.hpp"
#include "problem/problem.hpp"

namespace harness {

struct IcpcPackage {
    Problem& problem;
    bool legacy = true;
    // testdata.yaml and graders, which early drafts of 2025-09 kept.
    bool graded = true;
};

// The entries whose names the format allows, in its order. Warns of the others.
std::vector<std::filesystem::directory_entry> icpc_entries(Problem& problem,
                                                           const std::filesystem::path& folder);

// Where the built-in comparison judges, refuses flags that it does not know, at `setting`.
void check_comparison_flags(const Problem& problem, const Setting& setting,
                            const std::vector<std::string>& flags);

void read_icpc_limits(const IcpcPackage& package, const Setting& given);
void load_icpc_tests(const IcpcPackage& package);
void load_icpc_submissions(const IcpcPackage& package);
// Refuses a package whose tests are still only described in generators.yaml.
void check_icpc_generators(const Problem& problem);

}  // namespace harness
