#include "results/scoring.hpp"

#include <gtest/gtest.h>

namespace harness {
namespace {

using Names = std::vector<std::string>;
using enum VerdictKind;

TestGroup leaf(const std::string& name, std::optional<double> most = {}) {
    return {.name = name, .is_test = true, .max_score = most};
}

Mark graded(const Names& flags, bool stop) {
    const TestGroup root{.children = {leaf("1"), leaf("2"), leaf("3"), leaf("4")},
                         .aggregation = Aggregation::graded,
                         .grading = {.stop_on_reject = stop, .flags = flags, .accept_score = 10}};
    return grade_results(root, {{"1", {ac}}, {"2", {wa}}, {"3", {mle}}, {"4", {ac, 2}}}, true).mark;
}

TEST(LegacyGrader, FollowsItsFlags) {
    EXPECT_EQ(graded({}, true).verdict, wa);
    EXPECT_EQ(graded({}, true).score, 10);
    EXPECT_EQ(graded({}, false).verdict, rte);
    EXPECT_EQ(graded({}, false).test, "3");
    EXPECT_EQ(graded({"first_error"}, false).test, "2");
    EXPECT_EQ(graded({"always_accept", "min", "avg"}, false).score, 3);
    EXPECT_EQ(graded({"max", "accept_if_any_accepted"}, false).verdict, ac);
}

TEST(Aggregation, AFailedPrerequisiteBarsTheGroupsBehindIt) {
    const TestGroup root{
        .children =
            {{.name = "a", .children = {leaf("1", 10)}, .max_score = 10},
             {.name = "b", .children = {leaf("2", 20)}, .max_score = 20, .require_pass = {"a"}},
             {.name = "c", .children = {leaf("3", 30)}, .max_score = 30, .require_pass = {"b"}},
             {.name = "d",
              .children = {leaf("4", 40), leaf("5", 40)},
              .aggregation = Aggregation::min,
              .max_score = 40}},
        .aggregation = Aggregation::sum};
    std::map<std::string, TestScore> results{
        {"1", {ac}}, {"2", {ac}}, {"3", {ac}}, {"4", {ac, 0.5, true}}, {"5", {ac, 30}}};
    EXPECT_EQ(grade_results(root, results, true).mark.score, 80);
    results["1"] = {tle};
    EXPECT_EQ(grade_results(root, results, true).mark.score, 20);
    EXPECT_EQ(grade_results(root, results, true).fault, "");
    results["5"] = {ac, 41};
    EXPECT_EQ(grade_results(root, results, true).fault,
              "the judge gave 5 a score of 41, but its maximum is 40");
}

}  // namespace
}  // namespace harness
