#include "problem/cms/groups.hpp"

#include <sstream>

#include "os/folders.hpp"
#include "text/words.hpp"

namespace harness::cms {
namespace fs = std::filesystem;
namespace {

struct Subtask {
    double points = 0;
    std::size_t tests = 0;
    Location where;
};

// In gen/GEN, "#ST: 20" opens a subtask, and each command or "#COPY:" is a test.
std::vector<Subtask> subtasks_in_gen(const fs::path& file) {
    std::vector<Subtask> subtasks;
    if (!fs::exists(file)) return subtasks;
    std::istringstream lines(read_manifest_text(file));
    Location where{display_path(file), 1};
    for (std::string text; std::getline(lines, text); ++where.line) {
        const std::string_view line = trimmed(text);
        const std::string_view comment = line.starts_with('#') ? trimmed(line.substr(1)) : "";
        if (comment.starts_with("ST:")) {
            const Setting points = scalar_setting("ST", std::string(comment.substr(3)), where);
            subtasks.push_back({points.number_in(0, 1e18, "points"), 0, where});
        } else if (!subtasks.empty() && !line.empty() &&
                   (!line.starts_with('#') || comment.starts_with("COPY:"))) {
            ++subtasks.back().tests;
        }
    }
    return subtasks;
}

std::vector<Subtask> subtasks_of(const Problem& problem, const Setting& manifest) {
    const Setting& type = manifest["score_type"];
    if (type && type.text() != "Sum" && type.text() != "GroupMin") {
        type.refuse("spar does not support the score type " + type.text(), "use Sum or GroupMin");
    }
    if (type.text() == "Sum") return {};
    if (!manifest["score_type_parameters"]) return subtasks_in_gen(problem.root / "gen" / "GEN");
    std::vector<Subtask> subtasks;
    for (const Setting& item : manifest["score_type_parameters"].items()) {
        const std::vector<Setting> pair = item.items();
        if (pair.size() != 2 ||
            pair[1].text().find_first_not_of("0123456789") != std::string::npos) {
            item.refuse("spar does not support subtasks that select tests by pattern",
                        "give each as [points, number of tests]");
        }
        subtasks.push_back({pair[0].number_in(0, 1e18, "points"),
                            static_cast<std::size_t>(pair[1].number_in(0, 1e9, "a count")),
                            item.where});
    }
    return subtasks;
}

}  // namespace

TestGroup groups_of(const Problem& problem, const Setting& manifest) {
    const std::vector<TestCase>& tests = problem.tests.cases;
    const std::vector<Subtask> subtasks = subtasks_of(problem, manifest);
    TestGroup root{.aggregation = Aggregation::sum};
    if (subtasks.empty()) {
        const Setting& each = manifest["score_type_parameters"];
        const double total = each ? each.number_in(0, 1e18, "points") * tests.size()
                             : manifest["total_value"]
                                 ? manifest["total_value"].number_in(0, 1e18, "points")
                                 : 100;
        root.max_score = total;
        for (const TestCase& test : tests) {
            root.children.push_back(
                {.name = test.name, .is_test = true, .max_score = total / tests.size()});
        }
        return root;
    }
    std::size_t described = 0;
    for (const Subtask& subtask : subtasks) described += subtask.tests;
    if (described != tests.size()) {
        throw Error({subtasks.back().where,
                     "the subtasks have " + counted(described, "test") + ", but input/ has " +
                         with_commas(tests.size()),
                     "make the tests again, with cmsMake or task-maker"});
    }
    auto next = tests.begin();
    for (const Subtask& subtask : subtasks) {
        TestGroup group{.name = "subtask " + std::to_string(root.children.size() + 1),
                        .aggregation = Aggregation::min,
                        .max_score = subtask.points};
        for (std::size_t i = 0; i < subtask.tests; ++i, ++next) {
            group.children.push_back(
                {.name = next->name, .is_test = true, .max_score = subtask.points});
        }
        root.max_score = root.max_score.value_or(0) + subtask.points;
        root.children.push_back(std::move(group));
    }
    return root;
}

}  // namespace harness::cms
