// What the parts of the CMS loader share.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "problem/manifest/manifest.hpp"
#include "problem/problem.hpp"

namespace harness::cms {

// A line of gen/GEN or gen/cases.gen that is a test.
struct PlannedTest {
    Setting line;  // the generator's arguments, or the path to copy
    bool copied = false;
    std::optional<Source> generator;
    std::optional<Source> validator;
    std::vector<std::string> validator_arguments;
};

struct PlannedSubtask {
    double points = 0;
    std::size_t tests = 0;
    Location where;
    std::string name;                       // task-maker's; may be empty
    std::vector<std::string> dependencies;  // by those names
};

struct Plan {
    std::vector<PlannedTest> tests;
    std::vector<PlannedSubtask> subtasks;
};

// Of the names that a manifest may have, the one that is there; else empty.
std::filesystem::path manifest_in(const std::filesystem::path& folder);
// gen/cases.gen or gen/GEN, likewise.
std::filesystem::path plan_file_in(const std::filesystem::path& folder);

// The first of `places` that is there: its source if it has one, else the file itself.
std::optional<Source> cms_program(const ProblemTerms& problem,
                                  const std::vector<std::string>& places);
Source cms_source(const std::filesystem::path& file);

std::string subtask_name(std::size_t index);

Plan read_plan(const ProblemTerms& problem);
void read_scoring(Problem& problem, const Setting& manifest, const Plan& plan);

}  // namespace harness::cms
