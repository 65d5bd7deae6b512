#include "problem/convention.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/text.hpp"
#include "os/folders.hpp"
#include "problem/formats.hpp"
#include "problem/keys.hpp"
#include "problem/listing.hpp"
#include "problem/names.hpp"
#include "problem/test_folder.hpp"
#include "problem/test_layout.hpp"
#include "toolchain/build.hpp"

namespace harness {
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
        {"interactor", {"interactor"}, !problem.interactor},
        {"checker", {"checker", "check"}, problem.checkers.empty()},
        {"generator",
         {"gen", "generator", "generate"},
         !problem.generator && request.wants_generator},
        {"validator", {"validator", "validate"}, problem.validators.empty()},
        {"reference",
         {"brute", "bruteforce", "brute_force", "naive", "reference"},
         !problem.reference && (request.wants_generator || !problem.tests.empty())},
    };
}

std::string lowercase_stem(const fs::path& path) { return lowercase(path.stem().string()); }

// The solutions, and the programs that already have a role.
std::set<fs::path> programs_in_use(const Problem& problem, const ProblemRequest& request) {
    std::set<fs::path> used;
    for (const fs::path& solution : request.solutions) used.insert(tidy_path(solution));
    for (const auto* source : {&problem.interactor, &problem.generator, &problem.reference}) {
        if (*source) used.insert((*source)->path);
    }
    for (const Source& source : problem.checkers) used.insert(source.path);
    for (const Source& source : problem.validators) used.insert(source.path);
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
    return std::ranges::none_of(problem.tests, [](const TestCase& t) { return t.answer.empty(); });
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

// Gives the places where it found some.
std::vector<std::string> discover_tests(Problem& problem, const ProblemRequest& request,
                                        const Entries& entries) {
    static const std::set<std::string> test_folders{
        "data", "test", "tests", "testcases", "testdata", "cases", "sample", "samples", "examples"};
    static const std::set<std::string> loose_folders{
        "in", "input", "inputs", "out", "output", "outputs", "ans", "answers", "secret"};
    std::vector<fs::path> folders;
    std::vector<std::string> files;
    for (const fs::directory_entry& entry : entries) {
        if (entry.is_regular_file()) files.push_back(entry.path().filename());
    }
    drop_other_problems_tests(files, request);
    // The file that the solution reads is left over from a run by hand.
    std::erase(files, problem.input_file);
    for (const fs::directory_entry& entry : entries) {
        const std::string name = entry.path().filename();
        if (!entry.is_directory()) continue;
        const bool loose = loose_folders.contains(lowercase(name));
        if (!loose && !test_folders.contains(lowercase(name))) continue;
        std::vector<std::string> below = files_below(entry);
        if (!loose && pair_test_files(below).empty()) continue;
        if (!loose) folders.push_back(entry);
        for (const std::string& file : below) files.push_back(name + "/" + file);
    }
    // A lone input.txt beside the sources is somebody's scratch pad, where there are real tests.
    std::vector<TestFiles> pairs = pair_test_files(files);
    if (std::ranges::any_of(pairs, [](const TestFiles& test) { return !test.answer.empty(); })) {
        for (const TestFiles& test : pairs) {
            const bool stray = test.answer.empty() && test.input.find('/') == std::string::npos &&
                               !test.input.ends_with(".in");
            if (stray) std::erase(files, test.input);
        }
    }
    add_tests(problem, problem.root, files);

    std::vector<std::string> places;
    for (const fs::path& folder : folders) places.push_back(display_path(folder) + "/");
    const bool elsewhere = std::ranges::any_of(problem.tests, [&](const TestCase& test) {
        return std::ranges::none_of(folders, [&](auto& top) { return is_inside(test.input, top); });
    });
    if (elsewhere) places.push_back(display_path(problem.root) + "/");
    if (folders.size() == 1 && !elsewhere) {
        problem.tests.clear();
        problem.interactions.clear();
        const std::size_t warned = problem.warnings.size();
        add_test_folder(problem, folders[0]);
        problem.warnings.resize(warned);
    }
    return places;
}

}  // namespace

void discover_by_convention(Problem& problem, const ProblemRequest& request) {
    const Entries entries = entries_of(problem.root);
    std::vector<std::string> places;
    if (problem.tests.empty() && !problem.interactor_arguments &&
        !request.flags.contains("tests")) {
        std::vector<SampleInteraction> given = std::exchange(problem.interactions, {});
        places = discover_tests(problem, request, entries);
        if (problem.interactions.empty()) problem.interactions = std::move(given);
    }
    std::vector<std::string> found = discover_programs(problem, request, entries);
    if (!places.empty()) {
        found.push_back(counted(problem.tests.size(), "test") + " in " + listed(places));
    }
    for (const char* name : {"solutions", "submissions"}) {
        if (problem.submissions.empty()) add_verdict_folders(problem, problem.root / name);
    }
    if (!found.empty() && request.found) request.found("found " + listed(found));
}

void mention_unused_judges(const Problem& problem, const ProblemRequest& request) {
    if (problem.interactor || !problem.checkers.empty() || !request.found) return;
    const Entries entries = entries_of(problem.root);
    for (const ConventionalRole& role : conventional_roles(problem, request)) {
        if (role.key != "interactor" && role.key != "checker") continue;
        for (const auto& name : candidates_for(role, entries, programs_in_use(problem, request))) {
            request.found(fmt::format("not using {}, as the problem is given in flags; add --{} {}",
                                      name, role.key, shell_quoted(name)));
        }
    }
}

}  // namespace harness
