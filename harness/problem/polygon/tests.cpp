// A Polygon test set: its files or their commands, its groups and its points.
#include <fmt/format.h>

#include <algorithm>

#include "os/folders.hpp"
#include "problem/listing.hpp"
#include "problem/polygon/polygon.hpp"
#include "problem/recipe.hpp"
#include "text/words.hpp"

namespace harness::polygon {
namespace fs = std::filesystem;
namespace {

class PolygonRecipes {
public:
    PolygonRecipes(Problem& problem, const Setting& executables)
        : problem_(problem), executables_(executables.all("executable")) {}

    GeneratorCall call_for(const Setting& test) {
        const Setting& command = required_in(test, "cmd");
        std::vector<std::string> words = words_of(command.text());
        if (words.empty()) command.refuse("this test's command is empty", "name its generator");
        const std::size_t generator = generator_named(words.front(), command);
        words.erase(words.begin());
        return {generator, {std::move(words)}, problem_.root / "files"};
    }

private:
    std::size_t generator_named(const std::string& name, const Setting& command) {
        std::vector<std::string> names;
        for (const Setting& executable : executables_) {
            names.push_back(fs::path(executable["source"]["path"].text()).stem());
            if (names.back() == name)
                return program_index(problem_.tests, program_in(problem_, executable));
        }
        const std::string guess = did_you_mean(name, names);
        command.refuse("the generator '" + name + "' is not among the package's executables",
                       guess.empty() ? "add it under <executables>" : guess);
    }

    Problem& problem_;
    std::vector<Setting> executables_;
};

TestGroup& group_named(TestGroup& root, const std::string& name) {
    const auto found = std::ranges::find_if(root.children, [&](const TestGroup& group) {
        return !group.is_test && group.name == name;
    });
    if (found != root.children.end()) return *found;
    root.children.push_back({.name = name, .aggregation = Aggregation::sum, .max_score = 0});
    return root.children.back();
}

void add_polygon_points(TestGroup& root, const std::string& name, const Setting& test) {
    const double points = test["points"] ? test["points"].number_in(0, 1e18, "points") : 0;
    const std::string& group_name = test["group"].text();
    TestGroup& group = group_name.empty() ? root : group_named(root, "group " + group_name);
    group.children.push_back({.name = name, .is_test = true, .max_score = points});
    if (&group != &root) group.max_score = group.max_score.value_or(0) + points;
    root.max_score = root.max_score.value_or(0) + points;
}

void read_groups(TestGroup& root, const Setting& groups) {
    for (const Setting& given : groups.all("group")) {
        TestGroup& group = group_named(root, "group " + required_in(given, "name").text());
        const Setting& policy = given["points-policy"];
        if (policy && policy.choice({"each-test", "complete-group"}) == 1) {
            group.aggregation = Aggregation::pass_fail;
        }
        for (const Setting& dependency : given["dependencies"].all("dependency")) {
            group.require_pass.push_back("group " + required_in(dependency, "group").text());
        }
    }
    std::erase_if(root.children,
                  [](auto& group) { return !group.is_test && group.children.empty(); });
}

}  // namespace

std::string numbered_path(const Setting& pattern, std::size_t number) {
    std::string text = pattern.text();
    const std::size_t start = text.find('%');
    const std::size_t end = text.find_first_not_of("0123456789", start + 1);
    if (start == std::string::npos || end > start + 3 || text[end] != 'd') {
        pattern.refuse("'" + pattern.key + "' has no place for the test's number",
                       "write it like tests/%02d");
    }
    const int width = end == start + 1 ? 1 : std::stoi(text.substr(start + 1));
    return text.replace(start, end - start + 1, fmt::format("{:0{}}", number, width));
}

void load_tests(Problem& problem, const Setting& manifest, const Setting& testset) {
    const std::vector<Setting> tests = testset["tests"].all("test");
    const Setting& count = testset["test-count"];
    if (tests.empty()) testset.refuse("this test set has no tests", "add some in Polygon");
    if (count && count.number() != static_cast<double>(tests.size())) {
        count.refuse(
            fmt::format("'test-count' is {}, but {} are listed", count.text(), tests.size()),
            "correct it, or download the package from Polygon again");
    }
    PolygonRecipes recipes(problem, manifest["files"]["executables"]);
    const GeneratedFiles generated(problem.root);
    const Setting& percent = manifest["judging"]["treat-points-from-checker-as-percent"];
    TestGroup root{.aggregation = Aggregation::sum};
    for (const Setting& given : tests) {
        const auto path_from = [&](const char* key) {
            const Setting& pattern = required_in(testset, key);
            return tidy_path(problem.root / numbered_path(pattern, problem.tests.cases.size() + 1));
        };
        const fs::path input = path_from("input-path-pattern");
        const fs::path answer = path_from("answer-path-pattern");
        TestCase test{.name = input.filename()};
        const std::string& from_file = given["from-file"].text();
        TestRecipe recipe{
            .input = {.home = input, .written_as = from_file.empty() ? test.name : from_file},
            .input_may_be_empty = from_file.empty(),
            .answer = {answer}};
        if (!generated.is_given(input) && given["method"].text() == "generated") {
            recipe.call = recipes.call_for(given);
        } else if (!generated.is_given(input)) {
            given.refuse("the manual test " + display_path(input) + " does not exist",
                         "add it, or download the package from Polygon again");
        }
        follow_recipe(test, std::move(recipe), generated);
        if (test.answer.empty() && !problem.judges.reference) {
            given.refuse("test " + test.name + " has no answer, and no solution is tagged main",
                         "tag one in Polygon, or download the full package");
        }
        test.validator_arguments = {"--testset",
                                    testset["name"] ? testset["name"].text() : "tests"};
        if (!given["group"].text().empty()) {
            test.validator_arguments.insert(test.validator_arguments.end(),
                                            {"--group", given["group"].text()});
        }
        add_polygon_points(root, test.name, given);
        if (percent && percent.boolean() && given["points"])
            test.score_factor = given["points"].number() / 100;
        problem.tests.cases.push_back(std::move(test));
    }
    read_groups(root, testset["groups"]);
    problem.scoring.scored = root.max_score > 0;
    if (problem.scoring.scored) problem.scoring.groups = std::move(root);
}

}  // namespace harness::polygon
