// Olympiad scoring: a list of subtasks whose points add up.
#pragma once

#include <string>
#include <vector>

#include "problem/expectation.hpp"
#include "problem/groups.hpp"

namespace harness::inline problem {

// Under `sum` the tests share the points evenly. Otherwise each is worth them all.
TestGroup subtask_of(std::string name, double points, const std::vector<std::string>& tests,
                     Aggregation aggregation = Aggregation::min);

// Without the subtasks that have no tests.
Scoring scoring_by(std::vector<TestGroup> subtasks);

// `rule`, for the tests of one subtask only.
Rule rule_within(const TestGroup& subtask, Rule rule);

}  // namespace harness::inline problem
