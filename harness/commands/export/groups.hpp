// A problem's groups and points as the folders of an ICPC package's data/.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "os/new_files.hpp"
#include "problem/problem.hpp"

namespace harness::commands::exporting {

enum class Spec { legacy, draft, current };

struct DataFolder {
    std::string path;   // from data/: "sample", "secret" or "secret/1-small"
    std::string group;  // the problem's name for it
    std::vector<TestCase> tests;
    Aggregation aggregation = Aggregation::pass_fail;
    std::optional<double> points;       // none: the judge's scores add up, if it gives any
    std::vector<std::string> required;  // the groups that must be passed, however indirectly
};

struct DataLayout {
    std::vector<DataFolder> folders;  // those with tests, of which some may be copies
    NewFiles settings;                // by path from data/
    std::vector<DataFolder> scored;   // the groups that give points, without the copies
};

bool is_sample_test(const std::string& name);

// `judge_scores`: the judge may give a score of its own.
DataLayout lay_out_data(const ProblemTerms& problem, const std::vector<TestCase>& tests, Spec spec,
                        bool judge_scores);

// The problem's expectations by group, as an entry of submissions.yaml. Empty if it has none.
std::string expectations_by_group(const Submission& submission, const DataLayout& layout);

}  // namespace harness::commands::exporting
