#include "workflow/prepare_tests.hpp"

#include <algorithm>
#include <utility>

#include "model/text.hpp"
#include "os/folders.hpp"
#include "problem/clean_text.hpp"
#include "problem/names.hpp"
#include "workflow/generate_tests.hpp"
#include "workflow/package_jobs.hpp"

namespace harness {
namespace {

// A static test with no answer needs a reference to give one, or a checker that needs none.
void provide_for_missing_answers(Panel& panel, const Settings& settings, Sink& sink) {
    const Problem& problem = panel.problem;
    const auto bare = std::ranges::find_if(
        problem.tests, [](const TestCase& test) { return test.answer.empty(); });
    if (bare == problem.tests.end() || problem.interactor || panel.reference) return;
    if (problem.reference) {
        panel.reference = build_judge_programs({*problem.reference}, settings, sink).front();
    } else if (problem.checkers.empty()) {
        throw Error({{bare->input.empty() ? "" : display_path(bare->input)},
                     "test '" + bare->name + "' has no answer, so nothing can judge it",
                     "add its .ans or .out file; or give --interactor, --checker or --reference"});
    }
}

}  // namespace

std::vector<TestCase> select_tests(std::vector<TestCase>& tests,
                                   const std::vector<std::string>& patterns) {
    if (patterns.empty() || tests.empty()) return {};
    std::vector<std::string> names;
    names.reserve(tests.size());
    for (const TestCase& test : tests) names.push_back(test.name);
    std::vector<bool> selected(names.size());
    for (const std::string& pattern : patterns) {
        const std::vector<std::size_t> matches = names_selected(pattern, names);
        if (matches.empty()) {
            const std::string guess = did_you_mean(pattern, names);
            throw Error("no test matches '" + pattern + "'",
                        guess.empty() ? "the tests are " + listed(names, "and", 8) : guess);
        }
        for (const std::size_t index : matches) selected[index] = true;
    }
    std::vector<TestCase> all = std::exchange(tests, {});
    std::vector<TestCase> others;
    for (std::size_t i = 0; i < all.size(); ++i) {
        (selected[i] ? tests : others).push_back(std::move(all[i]));
    }
    return others;
}

void clean_test_files(Problem& problem, std::vector<TestCase>& tests) {
    for (TestCase& test : tests) {
        for (std::filesystem::path* file : {&test.input, &test.answer}) {
            if (file->empty()) continue;
            const std::filesystem::path clean = clean_file(*file, problem.tests_may_be_pasted);
            if (clean != *file) problem.mended_files.push_back(std::exchange(*file, clean));
        }
    }
}

void prepare_tests(Panel& panel, const Settings& settings, Sink& sink) {
    panel.problem.unselected_tests = select_tests(panel.problem.tests, settings.test_patterns);
    clean_test_files(panel.problem, panel.problem.tests);
    generate_tests(panel, settings, sink);
    provide_for_missing_answers(panel, settings, sink);
}

}  // namespace harness
