// What the parts of the ICPC loader share.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "problem/manifest/manifest.hpp"
#include "problem/problem.hpp"

namespace harness::icpc {

struct Package {
    Problem& problem;
    bool legacy = true;
    // testdata.yaml and graders, which early drafts of 2025-09 kept.
    bool graded = true;
    bool answers_are_outputs = true;
    std::filesystem::path data;  // data/, or that of the copy in which a script has run
};

// The entries whose names the format allows, in its order. Warns of the others.
std::vector<std::filesystem::directory_entry> allowed_entries(Problem& problem,
                                                              const std::filesystem::path& folder);

// Where the built-in comparison judges, refuses flags that it does not know, at `setting`.
void check_comparison_flags(const Problem& problem, const Setting& setting,
                            const std::vector<std::string>& flags);

void read_limits(const Package& package, const Setting& given);
void load_tests(Package package);
void load_submissions(const Package& package);

// A validator, grader or generator.
Source icpc_program(const Package& package, const std::filesystem::path& path);

// DOMjudge's @EXPECTED_RESULTS@, if the source has one.
std::optional<VerdictSet> expected_results_of(const Source& source);
void add_expected_grades(Problem& problem, Submission& submission);

}  // namespace harness::icpc
