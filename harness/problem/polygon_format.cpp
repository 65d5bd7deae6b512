// Polygon packages, standard and full: problem.xml and the programs that it lists.
#include <algorithm>
#include <cmath>
#include <map>

#include "problem/formats.hpp"
#include "problem/keys.hpp"
#include "problem/polygon.hpp"

namespace harness {
namespace {

// Polygon does not document which other verdicts may come with the tagged one, so any may.
std::optional<Rule> rule_of_tag(const Setting& tag) {
    using enum VerdictKind;
    const std::map<std::string, std::optional<Rule>> rules{
        {"main", Rule{.permitted = {ac}}},
        {"accepted", Rule{.permitted = {ac}}},
        {"wrong-answer", Rule{.required = {wa}}},
        {"presentation-error", Rule{.required = {wa}}},
        {"time-limit-exceeded", Rule{.required = {tle, ile}}},
        {"memory-limit-exceeded", Rule{.required = {mle}}},
        {"time-limit-exceeded-or-accepted", Rule{.permitted = {ac, tle, ile}}},
        {"time-limit-exceeded-or-memory-limit-exceeded", Rule{.required = {tle, ile, mle}}},
        {"rejected", Rule{.required = VerdictSet::any_failure()}},
        {"failed", Rule{.required = VerdictSet::any_failure()}},
        {"do-not-run", std::nullopt},
    };
    std::vector<std::string> tags;
    tags.reserve(rules.size());
    for (const auto& [name, rule] : rules) tags.push_back(name);
    std::optional<Rule> rule = rules.at(tags[tag.choice(tags)]);
    if (rule) {
        rule->time_role = implied_time_role(*rule);
        rule->origin = tag.where;
    }
    return rule;
}

void read_polygon_solutions(Problem& problem, const Setting& solutions) {
    for (const Setting& solution : solutions.all("solution")) {
        const Setting& tag = polygon_required(solution, "tag");
        const std::optional<Rule> rule = rule_of_tag(tag);
        if (!rule) continue;
        Source source = polygon_program(problem, solution);
        source.name = source.path.filename();
        if (tag.text() == "main") {
            if (problem.reference) tag.refuse("a second solution is tagged main", "keep one");
            problem.reference = source;
        }
        problem.submissions.push_back({std::move(source), tag.text(), {.rules = {*rule}}});
    }
}

// A grader is a resource that Polygon builds into every solution.
void refuse_polygon_graders(const Setting& resources) {
    for (const Setting& file : resources.all("file")) {
        for (const Setting& asset : file["assets"].all("asset")) {
            if (asset["name"].text() != "solution") continue;
            file.refuse("spar does not support Polygon graders, such as " + file["path"].text(),
                        "convert the package to the ICPC format, with the grader in include/");
        }
    }
}

void read_polygon_passes(Problem& problem, const Setting& judging, const Setting& interactor) {
    const Setting& count = judging["run-count"];
    if (!count || count.choice({"1", "2"}) == 0) return;
    const bool first_only = interactor && interactor["runs"].all("run").size() < 2;
    problem.passes = first_only ? Passes::twice_first_interactive : Passes::twice;
}

Setting main_testset(Problem& problem, const Setting& judging) {
    const std::vector<Setting> testsets = judging.all("testset");
    if (testsets.empty()) polygon_required(judging, "testset");
    auto chosen =
        std::ranges::find_if(testsets, [](auto& set) { return set["name"].text() == "tests"; });
    if (chosen == testsets.end()) chosen = testsets.begin();
    for (const Setting& other : testsets) {
        if (&other == &*chosen || other["tests"].all("test").empty()) continue;
        problem.setter_warnings.push_back(
            other.complaint("spar judges only the test set '" + (*chosen)["name"].text() +
                                "', not '" + other["name"].text() + "'",
                            "in a full package, name that set's folder with --tests"));
    }
    return *chosen;
}

}  // namespace

const Setting& polygon_required(const Setting& element, const char* name) {
    if (element[name]) return element[name];
    element.refuse("<" + element.key + "> lacks its '" + name + "'",
                   "add it, or download the package from Polygon again");
}

Source polygon_program(const Problem& problem, const Setting& element) {
    const Setting& source = polygon_required(element, "source");
    const std::filesystem::path path =
        existing_path(polygon_required(source, "path"), problem.root);
    const std::string& type = source["type"].text();
    const bool python2 = type == "python.2" || type == "python.pypy2";
    return {.path = path,
            .name = path.lexically_relative(problem.root),
            .language = python2 ? "python2" : "",
            .include_dirs = {problem.root / "files"}};
}

void load_polygon_format(Problem& problem) {
    const Setting manifest = read_xml_manifest(problem.root / "problem.xml");
    if (manifest.key != "problem") {
        manifest.refuse("the root element is <" + manifest.key + ">, not <problem>",
                        "use the problem.xml of a Polygon package");
    }
    manifest.warn_of_unknown_keys(
        {"revision", "short-name", "url", "names", "statements", "tutorials", "judging", "files",
         "assets", "properties", "stresses", "tags", "documents", "materials"},
        problem.warnings);
    refuse_polygon_graders(manifest["files"]["resources"]);
    problem.tests_may_be_pasted = false;
    problem.answers_from_reference = true;

    const Setting& assets = manifest["assets"];
    assets.warn_of_unknown_keys(
        {"checker", "interactor", "validator", "validators", "solutions", "programs", "scorer"},
        problem.warnings);
    if (assets["scorer"]) {
        assets["scorer"].refuse("spar does not support Polygon scorers",
                                "remove <scorer> to add up the tests' points instead");
    }
    if (assets["interactor"]) problem.interactor = polygon_program(problem, assets["interactor"]);
    if (assets["checker"]) problem.checkers = {polygon_program(problem, assets["checker"])};
    for (const Setting* parent : {&assets, &assets["validators"]}) {
        for (const Setting& validator : parent->all("validator")) {
            problem.validators.push_back(polygon_program(problem, validator));
        }
    }
    read_polygon_solutions(problem, assets["solutions"]);

    const Setting& judging = polygon_required(manifest, "judging");
    if (!problem.interactor) {
        problem.input_file = stream_file_in(judging["input-file"]);
        problem.output_file = stream_file_in(judging["output-file"]);
    }
    read_polygon_passes(problem, judging, assets["interactor"]);
    const Setting testset = main_testset(problem, judging);
    problem.limits.time_s =
        polygon_required(testset, "time-limit").number_in(1, 864e5, "milliseconds") / 1000;
    problem.limits.memory_mib =
        std::llround(polygon_required(testset, "memory-limit").number_in(mib, 1e12, "bytes") / mib);
    problem.limits.output_mib = 256;
    load_polygon_tests(problem, manifest, testset);
}

}  // namespace harness
