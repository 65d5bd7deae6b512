#include "problem/folder/convention.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "os/folders.hpp"
#include "problem/folder/solutions.hpp"
#include "problem/folder/test_folder.hpp"
#include "problem/folder/test_layout.hpp"
#include "problem/formats.hpp"
#include "problem/keys.hpp"
#include "problem/listing.hpp"
#include "text/words.hpp"
#include "toolchain/build.hpp"

namespace harness::inline problem {
namespace fs = std::filesystem;
namespace {

using Entries = std::vector<fs::directory_entry>;

struct ConventionalRole {
    std::string key;
    std::set<std::string> stems;
    bool wanted;
};

std::vector<ConventionalRole> conventional_roles(const Problem& problem,
                                                 const ProblemRequest& request) {
    return {
        {"interactor", {"interactor"}, !problem.judges.interactor},
        {"checker", {"checker", "check"}, problem.judges.checkers.empty()},
        {"generator",
         {"gen", "generator", "generate"},
         !problem.judges.generator && request.wants_generator},
        {"validator", {"validator", "validate"}, problem.judges.validators.empty()},
        {"reference",
         {"brute", "bruteforce", "brute_force", "naive", "reference"},
         !problem.judges.reference && (request.wants_generator || !problem.tests.cases.empty())},
    };
}

std::string lowercase_stem(const fs::path& path) { return lowercase(path.stem().string()); }

// The solutions, and the programs that already have a role.
std::set<fs::path> programs_in_use(const Problem& problem, const ProblemRequest& request) {
    std::set<fs::path> used;
    for (const fs::path& solution : request.solutions) used.insert(tidy_path(solution));
    for (const auto* source :
         {&problem.judges.interactor, &problem.judges.generator, &problem.judges.reference}) {
        if (*source) used.insert((*source)->path);
    }
    for (const Source& source : problem.judges.checkers) used.insert(source.path);
    for (const Source& source : problem.judges.validators) used.insert(source.path);
    return used;
}

std::vector<std::string> candidates_for(const ConventionalRole& role, const Entries& entries,
                                        const std::set<fs::path>& used) {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : entries) {
        if (role.stems.contains(lowercase_stem(entry)) && !used.contains(entry) &&
            entry.is_regular_file() && is_source_file(entry)) {
            names.push_back(entry.path().filename());
        }
    }
    return names;
}

bool every_test_has_answer(const Problem& problem) {
    return std::ranges::none_of(problem.tests.cases,
                                [](const TestCase& t) { return t.answer.empty(); });
}

std::vector<std::string> discover_programs(Problem& problem, const ProblemRequest& request,
                                           const Entries& entries) {
    std::vector<std::string> found;
    const std::set<fs::path> used = programs_in_use(problem, request);
    for (const ConventionalRole& role : conventional_roles(problem, request)) {
        const bool idle =
            role.key == "reference" && !request.wants_generator && every_test_has_answer(problem);
        if (!role.wanted || idle) continue;
        const std::vector<std::string> names = candidates_for(role, entries, used);
        if (names.size() > 1) {
            throw Error(fmt::format("{} could each be the {}", listed(names), role.key),
                        fmt::format("choose one with --{}, or rename the others", role.key));
        }
        if (names.empty()) continue;
        apply_key(problem, role.key, scalar_setting(role.key, names[0]), problem.root);
        found.push_back(role.key + " " + display_path(problem.root / names[0]));
    }
    return found;
}

// In one folder for a whole round, b1.in belongs to b.cpp and not to a.cpp.
void drop_other_problems_tests(std::vector<std::string>& files, const ProblemRequest& request) {
    const auto owner = [](const std::string& file) {
        return lowercase(file.substr(0, file.find_first_of("0123456789._-")));
    };
    std::set<std::string> ours;
    std::set<std::string> others;
    for (const fs::path& solution : request.solutions) ours.insert(owner(solution.filename()));
    for (const std::string& file : files) {
        if (!ours.contains(owner(file)) && is_source_file(file)) others.insert(owner(file));
    }
    const auto is_ours = [&](const TestFiles& test) { return ours.contains(owner(test.input)); };
    if (std::ranges::none_of(pair_test_files(files), is_ours)) return;
    std::erase_if(files, [&](const std::string& file) { return others.contains(owner(file)); });
}

// Beside the sources lie files that only look like inputs: 1375 built from 1375.cpp, the file that
// the solution reads, and an input.txt with no answer that somebody typed into.
void drop_stray_inputs(std::vector<std::string>& files, const Problem& problem) {
    const std::vector<TestFiles> tests = pair_test_files(files);
    const bool answered =
        std::ranges::any_of(tests, [](auto& test) { return !test.answer.empty(); });
    std::set<std::string> strays{problem.calls.input_file};
    for (const TestFiles& test : tests) {
        const bool loose = test.input.find('/') == std::string::npos;
        if (!loose || !test.answer.empty() || lowercase(test.input).ends_with(".in")) continue;
        if (answered || test.input.find('.') == std::string::npos) strays.insert(test.input);
    }
    std::erase_if(files, [&](const std::string& file) { return strays.contains(file); });
}

// The files that may be tests: those in the folder itself, and in folders of the usual names.
std::vector<std::string> conventional_test_files(const Problem& problem,
                                                 const ProblemRequest& request,
                                                 const Entries& entries) {
    static const std::set<std::string> folders{
        "data",   "test",    "tests",    "testcases", "testdata", "cases",
        "sample", "samples", "examples", "secret",    "in",       "input",
        "inputs", "out",     "output",   "outputs",   "ans",      "answers"};
    std::vector<std::string> files;
    for (const fs::directory_entry& entry : entries) {
        if (entry.is_regular_file()) files.push_back(entry.path().filename());
    }
    drop_other_problems_tests(files, request);
    for (const fs::directory_entry& entry : entries) {
        const std::string name = entry.path().filename();
        if (!folders.contains(lowercase(name))) continue;
        const std::vector<std::string> below = files_below(entry);
        // The tests of whole problems in there are not this one's.
        if (std::ranges::any_of(below, is_manifest_path)) continue;
        for (const std::string& file : below) files.push_back(name + "/" + file);
    }
    drop_stray_inputs(files, problem);
    return files;
}

// Gives the places where it found some.
std::vector<std::string> discover_tests(Problem& problem, const ProblemRequest& request,
                                        const Entries& entries) {
    add_tests(problem, problem.root, conventional_test_files(problem, request, entries));
    std::set<std::string> folders;
    for (const TestCase& test : problem.tests.cases) {
        const std::string file = test.input.lexically_relative(problem.root);
        folders.insert(file.substr(0, file.find('/') + 1));
    }
    // One folder's name tells no tests apart.
    const auto shorten = [&](std::string& name) {
        if (folders.size() == 1 && name.starts_with(*folders.begin()))
            name.erase(0, folders.begin()->size());
    };
    for (TestCase& test : problem.tests.cases) shorten(test.name);
    for (SampleInteraction& sample : problem.tests.interactions) shorten(sample.test);
    std::vector<std::string> places;
    places.reserve(folders.size());
    for (const std::string& folder : folders)
        places.push_back(display_path(tidy_path(problem.root / folder)) + "/");
    return places;
}

}  // namespace

void discover_by_convention(Problem& problem, const ProblemRequest& request) {
    const Entries entries = entries_of(problem.root);
    std::vector<std::string> places;
    if (problem.tests.cases.empty() && !problem.calls.interactor_arguments &&
        !request.flags.contains("tests")) {
        std::vector<SampleInteraction> given = std::exchange(problem.tests.interactions, {});
        places = discover_tests(problem, request, entries);
        if (problem.tests.interactions.empty()) problem.tests.interactions = std::move(given);
    }
    std::vector<std::string> found = discover_programs(problem, request, entries);
    if (!places.empty()) {
        found.push_back(counted(problem.tests.cases.size(), "test") + " in " + listed(places));
    }
    for (const char* name : {"solutions", "submissions"}) {
        if (problem.rules.submissions.empty()) add_verdict_folders(problem, problem.root / name);
    }
    if (!found.empty() && request.found) request.found("found " + listed(found));
}

void mention_unused_judges(const Problem& problem, const ProblemRequest& request) {
    if (problem.judges.interactor || !problem.judges.checkers.empty() || !request.found) return;
    const Entries entries = entries_of(problem.root);
    for (const ConventionalRole& role : conventional_roles(problem, request)) {
        if (role.key != "interactor" && role.key != "checker") continue;
        for (const auto& name : candidates_for(role, entries, programs_in_use(problem, request))) {
            request.found(fmt::format("not using {}, as the problem is given in flags; add --{} {}",
                                      name, role.key, shell_quoted(name)));
        }
    }
}

}  // namespace harness::inline problem
