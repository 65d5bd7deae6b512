// How a problem's tests are grouped, and how their results add up to a score.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/source.hpp"
#include "problem/expectation.hpp"

namespace harness::inline problem {

enum class Aggregation : std::uint8_t {
    sum,
    min,
    pass_fail,
    graded,   // legacy ICPC: a grader combines the children
    product,  // of the tests' shares of the group's maximum
};
constexpr auto names_of(Aggregation) {
    return std::array{"sum", "min", "pass-fail", "graded", "product"};
}

// Legacy ICPC's testdata.yaml.
struct Grading {
    bool stop_on_reject = true;
    bool custom = false;
    std::vector<std::string> flags;
    double accept_score = 1;
    double reject_score = 0;
    std::optional<double> least_score;  // the other end of `range` is the group's max_score
};

// A group, or at a leaf one test. A test may be in several groups.
struct TestGroup {
    std::string name;  // as tests are named: "secret/group1"; empty at the root
    bool is_test = false;
    std::vector<TestGroup> children;  // in judging order

    Aggregation aggregation = Aggregation::pass_fail;
    std::optional<double> max_score;        // none: unbounded
    std::vector<std::string> require_pass;  // earlier groups; if one fails, this scores 0
    Grading grading;
};

struct Scoring {
    std::optional<TestGroup> groups;  // none: pass or fail, with no grading
    bool scored = false;
    bool lower_is_better = false;
    bool strict = false;  // a score that ICPC 2025-09 forbids is the judge's error
    std::optional<Source> grader;
};

}  // namespace harness::inline problem
