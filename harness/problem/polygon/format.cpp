// Polygon packages, standard and full: problem.xml and the programs that it lists.
#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <map>

#include "os/files.hpp"
#include "problem/formats.hpp"
#include "problem/keys.hpp"
#include "problem/listing.hpp"
#include "problem/polygon/polygon.hpp"
#include "problem/store.hpp"
#include "text/words.hpp"
#include "toolchain/build.hpp"

namespace harness::polygon {
namespace fs = std::filesystem;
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

void read_solutions(Problem& problem, const Setting& solutions) {
    for (const Setting& solution : solutions.all("solution")) {
        const Setting& tag = required_in(solution, "tag");
        const std::optional<Rule> rule = rule_of_tag(tag);
        if (!rule) continue;
        const Setting& path = solution["source"]["path"];
        if (tag.text() != "main" && path && !fs::exists(problem.root / path.text())) {
            problem.rules.warnings.push_back(
                path.complaint("'" + path.text() + "' is not judged: it does not exist",
                               "add it, or download the package from Polygon again"));
            continue;
        }
        Source source = program_in(problem, solution);
        source.name = source.path.filename();
        source.graders = problem.solution_template.graders;
        if (tag.text() == "main") {
            if (problem.judges.reference)
                tag.refuse("a second solution is tagged main", "keep one");
            problem.judges.reference = source;
        }
        problem.rules.submissions.push_back({std::move(source), tag.text(), {.rules = {*rule}}});
    }
}

// A grader is a resource that Polygon builds into every solution.
void read_graders(Problem& problem, const Setting& resources) {
    for (const Setting& file : resources.all("file")) {
        for (const Setting& asset : file["assets"].all("asset")) {
            if (asset["name"].text() != "solution") continue;
            const auto path = existing_path(required_in(file, "path"), problem.root);
            if (is_source_file(path)) problem.solution_template.graders.push_back(path);
        }
    }
}

// Of the languages that share an extension. Others go by theirs.
std::string language_of_type(const std::string& type) {
    if (type == "python.2" || type.starts_with("python.pypy2")) return "python2";
    if (type.starts_with("python.pypy3")) return "pypy";
    if (type.starts_with("python.3")) return "python";
    if (type.starts_with("cpp.")) return "cpp";
    return type.starts_with("c.") ? "c" : "";
}

// cpp.g++17, cpp.gcc14-64-msys2-g++23, cpp.ms2017, c.gcc.
std::string standard_of_type(const std::string& type) {
    if (type == "c.gcc") return "gnu11";
    if (type.starts_with("cpp.ms2017")) return "gnu++17";
    // The oldest that testlib takes, and the last with `gets`.
    if (type == "cpp.g++" || type == "cpp.g++0x" || type == "cpp.ms") return "gnu++11";
    const std::size_t at = type.rfind("++");
    if (at == std::string::npos) return "";
    const std::string year = type.substr(at + 2, 2);
    const std::array years{"11", "14", "17", "20", "23"};
    return std::ranges::count(years, year) > 0 ? "gnu++" + year : "";
}

// Polygon runs on Windows, where `%I64d` is a long long. glibc takes it for a padded int.
void mend_formats(Source& program, const fs::path& root) {
    const fs::path file = fs::canonical(program.path);
    if (!is_inside(file, fs::canonical(root)) || !fs::is_regular_file(file)) return;
    std::string text = read_file(file, most_manifest_bytes);
    if (text.size() == most_manifest_bytes || text.find("%I64") == std::string::npos) return;
    replace_all(text, "%I64", "%ll");
    program.path = stored_text(text, program.path.filename());
    program.include_dirs.push_back(file.parent_path());
}

void read_passes(Problem& problem, const Setting& judging, const Setting& interactor) {
    const Setting& count = judging["run-count"];
    if (!count || count.choice({"1", "2"}) == 0) return;
    const bool first_only = interactor && interactor["runs"].all("run").size() < 2;
    problem.calls.passes = first_only ? Passes::twice_first_interactive : Passes::twice;
}

void warn_of_other_testsets(Problem& problem, const Setting& judging, const Setting& chosen) {
    for (const Setting& other : judging.all("testset")) {
        if (other["name"].text() == chosen["name"].text() || other["tests"].all("test").empty())
            continue;
        problem.rules.warnings.push_back(
            other.complaint("spar judges only the test set '" + chosen["name"].text() + "', not '" +
                                other["name"].text() + "'",
                            "in a full package, name that set's folder with --tests"));
    }
}

}  // namespace

Setting main_testset(const Setting& judging) {
    const std::vector<Setting> testsets = judging.all("testset");
    if (testsets.empty()) required_in(judging, "testset");
    const auto named =
        std::ranges::find_if(testsets, [](auto& set) { return set["name"].text() == "tests"; });
    return named == testsets.end() ? testsets.front() : *named;
}

const Setting& required_in(const Setting& element, const char* name) {
    if (element[name]) return element[name];
    element.refuse("<" + element.key + "> lacks its '" + name + "'",
                   "add it, or download the package from Polygon again");
}

Source program_in(const Problem& problem, const Setting& element) {
    const Setting& source = required_in(element, "source");
    const fs::path path = existing_path(required_in(source, "path"), problem.root);
    const std::string& type = source["type"].text();
    Source program{.path = path,
                   .name = path.lexically_relative(problem.root),
                   .language = language_of_type(type),
                   .include_dirs = {problem.root / "files"},
                   .standard = standard_of_type(type)};
    if (program.language == "cpp" || program.language == "c") mend_formats(program, problem.root);
    if (program.language == "pypy" && missing_toolchain(program)) program.language = "python";
    return program;
}

void load(Problem& problem) {
    const Setting manifest = read_xml_manifest(problem.root / "problem.xml");
    if (manifest.key != "problem") {
        manifest.refuse("the root element is <" + manifest.key + ">, not <problem>",
                        "use the problem.xml of a Polygon package");
    }
    manifest.warn_of_unknown_keys(
        {"revision", "short-name", "url", "names", "statements", "tutorials", "judging", "files",
         "assets", "properties", "stresses", "tags", "documents", "materials"},
        problem.warnings);
    read_graders(problem, manifest["files"]["resources"]);
    problem.tests.may_be_pasted = false;
    problem.tests.answers_from_reference = true;

    const Setting& assets = manifest["assets"];
    assets.warn_of_unknown_keys(
        {"checker", "interactor", "validator", "validators", "solutions", "programs", "scorer"},
        problem.warnings);
    if (assets["scorer"]) {
        assets["scorer"].refuse("spar does not support Polygon scorers",
                                "remove <scorer> to add up the tests' points instead");
    }
    if (assets["interactor"]) problem.judges.interactor = program_in(problem, assets["interactor"]);
    if (assets["checker"]) problem.judges.checkers = {program_in(problem, assets["checker"])};
    for (const Setting* parent : {&assets, &assets["validators"]}) {
        for (const Setting& validator : parent->all("validator")) {
            problem.judges.validators.push_back(program_in(problem, validator));
        }
    }
    read_solutions(problem, assets["solutions"]);

    const Setting& judging = required_in(manifest, "judging");
    if (!problem.judges.interactor) {
        problem.calls.input_file = stream_file_in(judging["input-file"]);
        problem.calls.output_file = stream_file_in(judging["output-file"]);
    }
    read_passes(problem, judging, assets["interactor"]);
    const Setting testset = main_testset(judging);
    warn_of_other_testsets(problem, judging, testset);
    problem.limits.time_s =
        required_in(testset, "time-limit").number_in(1, 864e5, "milliseconds") / 1000;
    problem.limits.memory_mib =
        std::llround(required_in(testset, "memory-limit").number_in(mib, 1e12, "bytes") / mib);
    problem.limits.output_mib = 256;
    load_tests(problem, manifest, testset);
}

}  // namespace harness::polygon
