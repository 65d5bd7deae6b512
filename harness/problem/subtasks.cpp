#include "problem/subtasks.hpp"

#include <algorithm>
#include <utility>

namespace harness::inline problem {

TestGroup subtask_of(std::string name, double points, const std::vector<std::string>& tests,
                     Aggregation aggregation) {
    TestGroup group{.name = std::move(name), .aggregation = aggregation, .max_score = points};
    const double each = aggregation == Aggregation::sum ? points / tests.size() : points;
    for (const std::string& test : tests) {
        group.children.push_back({.name = test, .is_test = true, .max_score = each});
    }
    return group;
}

Scoring scoring_by(std::vector<TestGroup> subtasks) {
    std::erase_if(subtasks, [](const TestGroup& group) { return group.children.empty(); });
    double total = 0;
    for (const TestGroup& group : subtasks) total += group.max_score.value_or(0);
    return {.groups = TestGroup{.children = std::move(subtasks),
                                .aggregation = Aggregation::sum,
                                .max_score = total},
            .scored = true};
}

Rule rule_within(const TestGroup& subtask, Rule rule) {
    rule.tests = subtask.name;
    for (const TestGroup& test : subtask.children) rule.members.push_back(test.name);
    std::ranges::sort(rule.members);
    return rule;
}

}  // namespace harness::inline problem
