#include "problem/icpc/groups.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "os/folders.hpp"

namespace harness::icpc {
namespace {

void read_score_range(const Setting& range, TestGroup& group) {
    const std::vector<std::string> ends = range.words();
    if (ends.size() != 2) range.refuse("'range' should be two numbers", "write `range: 0 100`");
    const auto bound = [&](const std::string& end) -> std::optional<double> {
        const double value = scalar_setting(range.key, end, range.where).number();
        if (std::isinf(value)) return std::nullopt;
        return value;
    };
    group.grading.least_score = bound(ends[0]);
    group.max_score = bound(ends[1]);
}

void read_prerequisites(const Setting& setting, const TestGroup& parent, TestGroup& group) {
    for (const Setting& item : setting.items()) {
        const std::string& name = item.text();
        const auto earlier = std::ranges::find_if(parent.children, [&](const TestGroup& other) {
            return !other.is_test && (other.name == name || other.name == "secret/" + name);
        });
        if (name != "sample" && earlier == parent.children.end()) {
            item.refuse(
                "'require_pass' names '" + name + "', which is not an earlier group",
                "name `sample`, or a group such as secret/group1 that sorts before this one");
        }
        group.require_pass.push_back(name == "sample" ? name : earlier->name);
    }
}

}  // namespace

std::vector<std::string> group_keys(const Package& package) {
    std::vector<std::string> keys;
    if (package.graded) {
        keys = {"on_reject",    "grading", "grader_flags",          "accept_score",
                "reject_score", "range",   "input_validator_flags", "output_validator_flags"};
    } else {
        keys = {"max_score", "score_aggregation", "require_pass", "static_validation_score",
                "static_validator_args"};
    }
    if (!package.legacy) {
        keys.insert(keys.end(),
                    {"args", "input_validator_args", "output_validator_args",
                     "input_visualizer_args", "output_visualizer_args", "full_feedback"});
    }
    return keys;
}

void read_grading(const Problem& problem, const Setting& settings, TestGroup& group) {
    Grading& grading = group.grading;
    group.aggregation = Aggregation::graded;
    if (const Setting& given = settings["on_reject"]) {
        grading.stop_on_reject = given.choice({"break", "continue"}) == 0;
    }
    if (const Setting& given = settings["grading"]) {
        grading.custom = given.choice({"default", "custom"}) == 1;
        if (grading.custom && !problem.scoring.grader) {
            given.refuse("'grading' is custom, but there is no grader", "put one in graders/");
        }
    }
    if (settings["grader_flags"]) grading.flags = settings["grader_flags"].words();
    const auto read_score = [&](const char* key, double& score) {
        if (settings[key]) score = settings[key].number_in(-1e18, 1e18, "a score");
    };
    read_score("accept_score", grading.accept_score);
    read_score("reject_score", grading.reject_score);
    if (settings["range"]) read_score_range(settings["range"], group);
}

void read_aggregation(const Problem& problem, const Setting& settings, const TestGroup& parent,
                      TestGroup& group, const std::filesystem::path& folder) {
    if (const Setting& given = settings["static_validation_score"]) {
        given.refuse("spar does not support static validation",
                     "judge a copy of the package without this key");
    }
    for (const char* key : {"max_score", "score_aggregation", "require_pass"}) {
        if (settings[key] && (!problem.scoring.scored || group.name == "sample")) {
            settings[key].refuse(std::string("'") + key + "' is given where nothing is scored",
                                 "remove it; only data/secret of a `type: scoring` problem scores");
        }
    }
    if (!problem.scoring.scored) return;
    if (group.name == "sample") group.max_score = 0;
    if (group.name == "secret") {
        group.max_score = 100;
        group.aggregation = Aggregation::sum;
    }
    if (const Setting& given = settings["max_score"]) {
        group.max_score.reset();
        if (given.text() != "unbounded") group.max_score = given.number_in(0, 1e18, "a score");
    }
    if (const Setting& given = settings["score_aggregation"]) {
        group.aggregation =
            std::array{Aggregation::pass_fail, Aggregation::sum, Aggregation::min}.at(
                given.choice({"pass-fail", "sum", "min"}));
    }
    read_prerequisites(settings["require_pass"], parent, group);
    if (!group.max_score && (parent.max_score || group.aggregation == Aggregation::pass_fail)) {
        throw Error({{display_path(folder / "test_group.yaml"), settings["max_score"].where.line},
                     "this group has no maximum score",
                     "give it `max_score`; only a sum or min group under an unbounded secret/ "
                     "can do without"});
    }
}

void share_out_scores(TestGroup& root) {
    for (TestGroup& child : root.children) {
        if (!child.is_test) {
            share_out_scores(child);
        } else if (root.max_score && root.aggregation == Aggregation::sum) {
            child.max_score = *root.max_score / root.children.size();
        } else {
            child.max_score = root.max_score;
        }
    }
    if (root.name.empty()) {
        root.aggregation = Aggregation::sum;
        root.max_score = root.children.back().max_score;
    }
}

}  // namespace harness::icpc
