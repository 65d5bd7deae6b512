#include "problem/consistency.hpp"

#include <algorithm>

namespace harness::inline problem {

void check_consistency(Problem& problem) {
    const bool cms_manager = problem.judges.interactor && problem.calls.protocol == Protocol::cms;
    if ((problem.calls.solution_processes > 1 || problem.calls.solution_takes_pipes) &&
        !cms_manager) {
        throw Error("'processes' and 'cms-io' apply only to a CMS manager",
                    "give the manager with --interactor, and add --protocol cms");
    }
    if (problem.calls.interactor_arguments &&
        (!problem.judges.interactor || problem.calls.protocol != Protocol::plain)) {
        throw Error("'interactor-args' applies only to an interactor with the plain protocol",
                    "give it with --interactor, and add --protocol plain");
    }
    if (problem.judges.interactor &&
        (!problem.calls.input_file.empty() || !problem.calls.output_file.empty())) {
        throw Error("an interactive solution talks on stdin and stdout, not in named files",
                    "drop 'input-file' and 'output-file', or the interactor");
    }
    if (problem.judges.interactor && !problem.judges.checkers.empty() &&
        problem.calls.protocol != Protocol::testlib) {
        problem.warnings.push_back(
            {.message = "the checker is not run: only under the testlib protocol does one follow "
                        "the interactor",
             .help = "drop the checker, or use --protocol testlib"});
        problem.judges.checkers.clear();
    }
    const bool own_judge = problem.judges.interactor || !problem.judges.checkers.empty();
    if (own_judge && problem.calls.protocol != Protocol::icpc &&
        std::ranges::count(problem.calls.judge_arguments, "float_tolerance") > 0) {
        problem.warnings.push_back(
            {.message = "'float-tolerance' has no effect, since the problem has its own judge",
             .help = "drop it, and compare with a tolerance in the checker or interactor"});
    }
}

}  // namespace harness::inline problem
