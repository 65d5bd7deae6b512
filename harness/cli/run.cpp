#include "commands/run/run.hpp"

#include "cli/shared_options.hpp"
#include "cli/watch.hpp"

namespace harness::cli {
namespace {

ExitStatus run_once_or_watch(const Arguments& arguments) {
    const Settings settings = settings_from(arguments);
    commands::run::RunRequest request{.solutions = arguments.operands,
                                      .fail_fast = arguments.has("fail-fast")};
    const auto judge = [&](Sink& sink) {
        ProblemRequest problem = problem_request_from(arguments, request.solutions, sink);
        problem.wants_generator = false;
        Report report =
            commands::run::run_solutions(load_problem(problem), request, settings, sink);
        if (report.verdict != VerdictKind::ac && report.verdict != VerdictKind::ce) {
            request.first_test = tally(report.runs).deciding->test;
        }
        return report;
    };
    if (!arguments.has("watch")) return reporting("run", arguments, judge);

    FileWatch files;
    request.depends_on = [&](const std::filesystem::path& path) { files.add(path); };
    for (const std::string& solution : request.solutions) files.add(solution);
    return repeat_on_save(files, [&] { return reporting("run", arguments, judge); });
}

Command describe_run() {
    std::vector<Option> options = selection_options().options;
    options.push_back({"verbose", "", "show each conversation as it is played", 'v'});
    options.push_back({"watch", "", "judge again on every save, last failure first"});
    OptionGroup playing = worker_options();
    playing.options.push_back({"warm", "", "start programs by forking, as `spar stress` does"});
    return {.rank = 10,
            .name = "run",
            .summary = "judge solutions on every test",
            .operands = "SOLUTION...",
            .least_operands = 1,
            .examples = {"spar run a.cpp --tests samples",
                         "spar run a.cpp --interactor judge.py --verbose",
                         "spar run a.cpp b.py -p integergame", "spar run a.cpp --watch"},
            .options = options,
            .groups = {problem_options(), build_options(), playing, report_options()},
            .run = run_once_or_watch};
}

const Registration run_registration(describe_run);

}  // namespace
}  // namespace harness::cli
