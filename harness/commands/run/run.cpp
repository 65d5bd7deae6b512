#include "commands/run/run.hpp"

#include <algorithm>
#include <set>

#include "os/folders.hpp"
#include "os/interrupt.hpp"
#include "session/fingerprint.hpp"
#include "session/judge_tests.hpp"
#include "session/play_test.hpp"
#include "session/prepare_tests.hpp"
#include "session/time_limit.hpp"

namespace harness::commands::run {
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
    if (!problem.tests.cases.empty() || problem.judges.interactor) return;
    const std::string where = problem.root.empty() ? "." : display_path(problem.root);
    throw Error(where == "." ? "there are no tests here" : "there are no tests in '" + where + "'",
                problem.judges.generator
                    ? "`spar stress` draws tests from the generator; or give --tests DIR"
                    : "give --tests DIR (inputs such as 1.in, beside answers such as 1.ans), "
                      "--interactor FILE or -p PROBLEM");
}

void list_dependencies(const Problem& problem, const RunRequest& request) {
    if (!request.depends_on) return;
    for (const auto& judge : {problem.judges.interactor, problem.judges.reference}) {
        if (judge) request.depends_on(judge->path);
    }
    for (const Source& checker : problem.judges.checkers) request.depends_on(checker.path);
    for (const char* manifest : {"spar.yaml", "problem.yaml", "problem.xml"}) {
        request.depends_on(problem.root / manifest);
    }
    for (const TestCase& test : problem.tests.cases) {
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
    Session session = open_session(std::move(problem), sources, {}, settings, sink);
    if (request.depends_on) std::ranges::for_each(session.inputs, request.depends_on);
    prepare_tests(session, settings.selection.test_patterns);
    settle_time_limit(session);

    Report report{header_of("run", session, settings.selection)};
    report.fail_fast = request.fail_fast;
    report.runs = judge_tests(session, {.selection = settings.selection,
                                        .fail_fast = request.fail_fast,
                                        .first_test = request.first_test});
    report.drawn = draws_its_tests(session) &&
                   (report.runs.empty() || report.runs[0].test != inputless_test_name);
    report.interrupted = interrupted();
    conclude(report);
    return report;
}

}  // namespace harness::commands::run
