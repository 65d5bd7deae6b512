#include "workflow/run.hpp"

#include <algorithm>
#include <set>

#include "os/folders.hpp"
#include "os/interrupt.hpp"
#include "workflow/judge_tests.hpp"
#include "workflow/play_test.hpp"
#include "workflow/prepare_tests.hpp"

namespace harness {
namespace {

std::vector<Source> distinct_solutions(const Problem& problem, const RunRequest& request) {
    std::vector<Source> sources;
    std::set<std::filesystem::path> seen;
    for (const std::string& path : request.solutions) {
        Source source = solution_source(problem, path);
        if (seen.insert(source.path.lexically_normal()).second)
            sources.push_back(std::move(source));
    }
    return sources;
}

void require_tests(const Problem& problem) {
    if (!problem.tests.empty() || problem.interactor) return;
    const std::string where = problem.root.empty() ? "." : display_path(problem.root);
    throw Error(where == "." ? "there are no tests here" : "there are no tests in '" + where + "'",
                problem.generator
                    ? "`spar stress` draws tests from the generator; or give --tests DIR"
                    : "give --tests DIR (inputs such as 1.in, beside answers such as 1.ans), "
                      "--interactor FILE or -p PROBLEM");
}

void list_dependencies(const Problem& problem, const RunRequest& request) {
    if (!request.depends_on) return;
    for (const auto& judge : {problem.interactor, problem.reference}) {
        if (judge) request.depends_on(judge->path);
    }
    for (const Source& checker : problem.checkers) request.depends_on(checker.path);
    for (const char* manifest : {"spar.yaml", "problem.yaml", "problem.xml"}) {
        request.depends_on(problem.root / manifest);
    }
    for (const TestCase& test : problem.tests) {
        if (!test.input.empty()) request.depends_on(test.input);
        if (!test.answer.empty()) request.depends_on(test.answer);
    }
}

}  // namespace

Report run_solutions(Problem problem, const RunRequest& request, const Settings& settings,
                     Sink& sink) {
    list_dependencies(problem, request);
    const std::vector<Source> sources = distinct_solutions(problem, request);
    require_tests(problem);
    Setup setup = set_up(std::move(problem), sources, {}, settings, sink);
    if (request.depends_on) std::ranges::for_each(setup.inputs, request.depends_on);
    Panel& panel = setup.panel;
    const bool drawn = draws_its_tests(panel.problem);
    prepare_tests(panel, settings, sink);
    if (!panel.problem.time_limit_known) settle_time_limit(panel, settings, sink);

    Report report{.command = "run",
                  .problem = panel.problem.name,
                  .seed = settings.seed,
                  .shard = settings.shard,
                  .limits = panel.problem.limits,
                  .fail_fast = request.fail_fast};
    if (settings.wants_fingerprint) report.fingerprint = fingerprint_of(setup);
    report.runs = judge_tests(
        setup, {.fail_fast = request.fail_fast, .first_test = request.first_test}, settings, sink);
    report.drawn = drawn && (report.runs.empty() || report.runs[0].test != inputless_test_name);
    report.interrupted = interrupted();
    conclude(report);
    return report;
}

}  // namespace harness
