// Adds a solution's results on tests up to a verdict and a score. It runs nothing itself.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "problem/groups.hpp"

namespace harness::inline results {

struct TestScore {
    VerdictKind verdict = VerdictKind::ac;
    std::optional<double> score;
    bool is_fraction = false;
};

// A test's or a group's result.
struct Mark {
    VerdictKind verdict = VerdictKind::ac;
    double score = 0;
    std::string test;  // the one that decided a verdict other than AC
};

struct GroupScore {
    std::string name;
    double score = 0;
    std::optional<double> most;
    VerdictKind verdict = VerdictKind::ac;
};

struct Grade {
    Mark mark;
    std::vector<GroupScore> groups;  // each after those inside it; without the root
    std::string fault;               // the first score that the format forbids, in words
};

using CustomGrader =
    std::function<Mark(const std::vector<std::string>& flags, const std::vector<Mark>& children)>;

// Tests with no result are left out, and so are groups with none. `strict` holds the judges'
// scores to ICPC 2025-09's rules.
Grade grade_results(const TestGroup& root, const std::map<std::string, TestScore>& results,
                    bool strict, const CustomGrader& custom = {});

// Whether `test` can no longer change the score of a solution that failed the tests in `failed`.
bool is_lost_anyway(const TestGroup& root, const std::vector<std::string>& failed,
                    const std::string& test);

bool needs_custom_grader(const TestGroup& group);

// Whether `score` lies in least..most, allowing for rounding in sums.
bool score_within(double score, double least, double most);

}  // namespace harness::inline results
