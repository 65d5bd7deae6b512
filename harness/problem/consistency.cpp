#include "problem/consistency.hpp"

#include <algorithm>

#include "protocol/convention.hpp"
#include "protocol/score_pattern.hpp"

namespace harness::inline problem {
namespace {

void check_contest_tools(Problem& problem) {
    Calls& calls = problem.calls;
    const bool interactive = problem.judges.interactor.has_value();
    if (calls.protocol == Protocol::launcher && !interactive) {
        throw Error("the launcher protocol needs the tool that starts the solution",
                    "give it with --interactor");
    }
    if (calls.protocol == Protocol::score && (interactive || problem.judges.checkers.empty())) {
        throw Error("the score protocol needs a checker, and no interactor",
                    interactive ? "for a tool that starts the solution, use --protocol launcher"
                                : "give the tool that prints the score with --checker");
    }
    const bool scored =
        problem.keys_by_flag.contains("objective") || problem.scoring.lower_is_better;
    if (calls.protocol == Protocol::launcher && scored && !calls.score_pattern) {
        calls.score_pattern = default_score_pattern;
    }
    if (!calls.score_pattern) return;
    if (calls.protocol != Protocol::launcher && calls.protocol != Protocol::score) {
        throw Error("'score-pattern' applies only to the score and launcher protocols",
                    "add --protocol score for a checker, or --protocol launcher for an interactor");
    }
    check_score_pattern(*calls.score_pattern);
}

}  // namespace

void check_consistency(Problem& problem) {
    check_contest_tools(problem);
    const bool cms_manager = problem.judges.interactor && problem.calls.protocol == Protocol::cms;
    if ((problem.calls.solution_processes > 1 || problem.calls.solution_takes_pipes) &&
        !cms_manager) {
        throw Error("'processes' and 'cms-io' apply only to a CMS manager",
                    "give the manager with --interactor, and add --protocol cms");
    }
    if (problem.calls.interactor_arguments &&
        (!problem.judges.interactor || (problem.calls.protocol != Protocol::plain &&
                                        problem.calls.protocol != Protocol::launcher))) {
        throw Error(
            "'interactor-args' applies only to an interactor with the plain protocol, or a "
            "launcher",
            "give it with --interactor, and add --protocol plain or launcher");
    }
    if (problem.judges.interactor &&
        (!problem.calls.input_file.empty() || !problem.calls.output_file.empty())) {
        throw Error("an interactive solution talks on stdin and stdout, not in named files",
                    "drop 'input-file' and 'output-file', or the interactor");
    }
    if (problem.judges.interactor && !problem.judges.checkers.empty() &&
        !checker_follows_interactor(problem.calls)) {
        problem.warnings.push_back(
            {.message = "the checker is not run: only under the testlib protocol does one follow "
                        "the interactor",
             .help = "drop the checker, or use --protocol testlib"});
        problem.judges.checkers.clear();
    }
    const bool own_judge = problem.judges.interactor || !problem.judges.checkers.empty();
    if (own_judge && problem.calls.compare) {
        problem.warnings.push_back(
            {.message = "'compare' has no effect, since the problem has its own judge",
             .help = "drop it, or the checker or interactor"});
    }
    if (own_judge && problem.calls.protocol != Protocol::icpc &&
        std::ranges::count(problem.calls.judge_arguments, "float_tolerance") > 0) {
        problem.warnings.push_back(
            {.message = "'float-tolerance' has no effect, since the problem has its own judge",
             .help = "drop it, and compare with a tolerance in the checker or interactor"});
    }
}

}  // namespace harness::inline problem
