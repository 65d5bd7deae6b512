// An ICPC package's data/: its tests, their groups and what each inherits.
#include <algorithm>
#include <cmath>
#include <set>

#include "compare/compare.hpp"
#include "os/folders.hpp"
#include "problem/icpc/groups.hpp"
#include "problem/icpc/icpc.hpp"
#include "problem/listing.hpp"
#include "text/words.hpp"
#include "toolchain/source_text.hpp"

namespace harness::icpc {
namespace fs = std::filesystem;
namespace {

// What a folder passes down to those below it.
struct Inherited {
    TestCase test;
    TestGroup group;
};

class IcpcDataReader {
public:
    explicit IcpcDataReader(const Package& package)
        : package_(package), problem_(package.problem) {}

    TestGroup read_root() {
        Inherited state;
        const fs::path data = problem_.root / "data";
        read_folder_settings(data, state);
        TestGroup root = state.group;
        for (const char* name : {"sample", "secret"}) read_folder(data / name, name, state, root);
        for (const char* name : {"invalid_input", "invalid_output", "valid_output"}) {
            read_self_tests(data / name, name, state);
        }
        return root;
    }

private:
    std::vector<std::string> arguments_in(const Setting& setting) const {
        std::vector<std::string> words = setting.words();
        for (std::string& word : words)
            word = with_constants(std::move(word), problem_.solution_template.constants);
        return words;
    }

    // For every validator, or by its name.
    void read_validator_arguments(const Setting& setting, TestCase& test) const {
        test.validator_arguments.clear();
        test.own_validator_arguments.clear();
        if (setting.kind != Setting::Kind::map) {
            test.validator_arguments = arguments_in(setting);
            return;
        }
        const auto give = [&](const std::string& name, const Setting& arguments) {
            for (const Source& validator : problem_.judges.validators) {
                if (validator.path.filename() == name || validator.path.stem() == name) {
                    test.own_validator_arguments[validator.name] = arguments_in(arguments);
                }
            }
        };
        if (package_.legacy && setting["name"]) {
            give(setting["name"].text(), setting["flags"]);
            return;
        }
        for (const Setting& entry : setting.entries()) give(entry.key, entry);
    }

    void read_judge_arguments(const Setting& setting, TestCase& test) const {
        test.judge_arguments =
            arguments_in(setting.kind == Setting::Kind::map ? setting["flags"] : setting);
        check_comparison_flags(problem_, setting, test.judge_arguments);
    }

    void read_test_settings(const Setting& settings, TestCase& test) const {
        if (settings["args"]) test.solution_arguments = arguments_in(settings["args"]);
        for (const char* key : {"input_validator_flags", "input_validator_args"}) {
            if (settings[key]) read_validator_arguments(settings[key], test);
        }
        for (const char* key : {"output_validator_flags", "output_validator_args"}) {
            if (settings[key]) read_judge_arguments(settings[key], test);
        }
    }

    Setting read_folder_settings(const fs::path& folder, Inherited& state) {
        const char* name = package_.graded ? "testdata.yaml" : "test_group.yaml";
        const char* other = package_.graded ? "test_group.yaml" : "testdata.yaml";
        if (fs::exists(folder / other)) {
            problem_.warnings.push_back(
                {{display_path(folder / other)},
                 "this version of the format does not read this file",
                 std::string("rename it to ") + name + ", or correct problem_format_version"});
        }
        Setting settings = read_manifest(folder / name);
        settings.warn_of_unknown_keys(group_keys(package_), problem_.warnings);
        read_test_settings(settings, state.test);
        if (package_.graded) read_grading(problem_, settings, state.group);
        return settings;
    }

    TestCase read_test(const fs::path& input, const std::string& name, TestCase test,
                       const std::set<std::string>& siblings) {
        const auto beside = [&](const char* extension) {
            fs::path path = fs::path(input).replace_extension(extension);
            return siblings.contains(path.filename()) ? path : fs::path();
        };
        test.name = name;
        test.input = input;
        test.answer = beside(".ans");
        if (package_.legacy) return test;
        test.files = beside(".files");
        if (const fs::path file = beside(".yaml"); !file.empty()) {
            const Setting settings = read_manifest(file);
            settings.warn_of_unknown_keys(
                {"args", "input_validator_args", "output_validator_args", "input_visualizer_args",
                 "output_visualizer_args", "full_feedback", "hint", "description"},
                problem_.warnings);
            read_test_settings(settings, test);
        }
        return test;
    }

    static std::set<std::string> names_among(const std::vector<fs::directory_entry>& entries) {
        std::set<std::string> names;
        for (const fs::directory_entry& entry : entries) names.insert(entry.path().filename());
        return names;
    }

    void count_entries(const fs::path& folder, const std::string& name, std::size_t count) {
        entries_ += count;
        const auto depth = static_cast<std::size_t>(std::ranges::count(name, '/'));
        if (entries_ <= most_package_entries && depth <= most_folder_depth) return;
        throw Error({{display_path(folder)},
                     "data/ has over " + with_commas(most_package_entries) + " entries, or over " +
                         with_commas(most_folder_depth) + " levels",
                     "look for a link that points to a folder above it"});
    }

    std::string missing_answer_help(const std::string& stem,
                                    const std::set<std::string>& siblings) const {
        if (siblings.contains(stem + ".out")) return "rename " + stem + ".out to " + stem + ".ans";
        if (problem_.judges.checkers.empty())
            return "put the right output in " + stem + ".ans beside it";
        return "add " + stem +
               ".ans, even if it is empty; or, if the problem is interactive, add `" +
               (package_.legacy ? "validation: custom interactive" : "type: interactive") +
               "` to problem.yaml";
    }

    void add_file(const fs::path& path, const std::string& folder_name, const Inherited& state,
                  const std::set<std::string>& siblings, TestGroup& group) {
        const std::string name = folder_name + "/" + path.stem().string();
        const std::string extension = path.extension();
        if (extension == ".interaction") problem_.tests.interactions.push_back({path, name});
        const bool miscased = extension != ".in" && lowercase(extension) == ".in";
        if (miscased || (extension == ".ans" && !siblings.contains(path.stem().string() + ".in"))) {
            problem_.warnings.push_back({{display_path(path)},
                                         "this file is part of no test",
                                         "a test is NAME.in and NAME.ans, in lower case"});
        }
        if (extension != ".in") return;
        TestCase test = read_test(path, name, state.test, siblings);
        if (test.answer.empty() && !problem_.judges.interactor) {
            check_generators(problem_);
            throw Error({{display_path(path)},
                         "this test has no answer",
                         missing_answer_help(path.stem(), siblings)});
        }
        problem_.tests.cases.push_back(std::move(test));
        group.children.push_back({.name = name, .is_test = true});
    }

    void read_folder(const fs::path& folder, const std::string& name, Inherited state,
                     TestGroup& parent) {
        const std::vector<fs::directory_entry> entries = allowed_entries(problem_, folder);
        const std::set<std::string> siblings = names_among(entries);
        count_entries(folder, name, entries.size());
        const Setting settings = read_folder_settings(folder, state);
        // In 2025-09, other folders only organise files.
        const bool is_group = package_.graded || parent.name.empty() ||
                              (folder.parent_path() == problem_.root / "data" / "secret" &&
                               siblings.contains("test_group.yaml"));
        TestGroup own = state.group;
        own.name = name;
        TestGroup& group = is_group ? own : parent;
        if (is_group && !package_.graded) read_aggregation(problem_, settings, parent, own, folder);
        for (const fs::directory_entry& entry : entries) {
            if (!entry.is_directory()) {
                add_file(entry, name, state, siblings, group);
            } else if (package_.legacy || entry.path().extension() != ".files") {
                read_folder(entry, name + "/" + entry.path().filename().string(), state, group);
            }
        }
        if (is_group && !own.children.empty()) parent.children.push_back(std::move(own));
    }

    void read_self_tests(const fs::path& folder, const std::string& name, Inherited state) {
        const std::vector<fs::directory_entry> entries = allowed_entries(problem_, folder);
        if (entries.empty()) return;
        const std::set<std::string> siblings = names_among(entries);
        count_entries(folder, name, entries.size());
        read_folder_settings(folder, state);
        for (const fs::directory_entry& entry : entries) {
            const fs::path& path = entry.path();
            if (entry.is_directory())
                read_self_tests(path, name + "/" + path.filename().string(), state);
            if (path.extension() != ".in") continue;
            SelfTest trial{
                read_test(path, name + "/" + path.stem().string(), state.test, siblings)};
            trial.valid = name.starts_with("valid");
            if (!name.starts_with("invalid_input")) {
                trial.output = fs::path(path).replace_extension(".out");
                if (!fs::exists(trial.output) || trial.test.answer.empty()) {
                    throw Error({{display_path(path)},
                                 "this case lacks its .out or its .ans",
                                 "add both beside it"});
                }
            }
            problem_.rules.self_tests.push_back(std::move(trial));
        }
    }

    const Package& package_;
    Problem& problem_;
    std::size_t entries_ = 0;
};

}  // namespace

void check_comparison_flags(const Problem& problem, const Setting& setting,
                            const std::vector<std::string>& flags) {
    if (problem.judges.interactor || !problem.judges.checkers.empty()) return;
    try {
        parse_comparison(flags);
    } catch (const Error& error) {
        setting.refuse(error.diagnostic().message, error.diagnostic().help);
    }
}

void load_tests(const Package& package) {
    Problem& problem = package.problem;
    TestGroup root = IcpcDataReader(package).read_root();
    check_generators(problem);
    if (problem.tests.cases.empty()) {
        throw Error({{display_path(problem.root / "data")},
                     "this package has no tests",
                     "put NAME.in and NAME.ans files in data/sample/ or data/secret/"});
    }
    if (!problem.tests.cases.back().name.starts_with("secret/")) {
        problem.rules.warnings.push_back({{display_path(problem.root / "data" / "secret")},
                                          "this package has no secret tests",
                                          "add them, or check that git does not ignore them"});
    }
    if (!package.graded) {
        if (!problem.scoring.scored) return;
        share_out_scores(root);
    }
    problem.scoring.groups = std::move(root);
}

}  // namespace harness::icpc
