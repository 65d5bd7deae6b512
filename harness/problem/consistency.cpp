#include "problem/consistency.hpp"

#include <algorithm>

namespace harness {

void check_consistency(Problem& problem) {
    const bool cms_manager = problem.interactor && problem.protocol == Protocol::cms;
    if ((problem.solution_processes > 1 || problem.solution_takes_pipes) && !cms_manager) {
        throw Error("'processes' and 'cms-io' apply only to a CMS manager",
                    "give the manager with --interactor, and add --protocol cms");
    }
    if (problem.interactor_arguments &&
        (!problem.interactor || problem.protocol != Protocol::plain)) {
        throw Error("'interactor-args' applies only to an interactor with the plain protocol",
                    "give it with --interactor, and add --protocol plain");
    }
    if (problem.interactor && (!problem.input_file.empty() || !problem.output_file.empty())) {
        throw Error("an interactive solution talks on stdin and stdout, not in named files",
                    "drop 'input-file' and 'output-file', or the interactor");
    }
    if (problem.interactor && !problem.checkers.empty() && problem.protocol != Protocol::testlib) {
        problem.warnings.push_back(
            {.message = "the checker is not run: only under the testlib protocol does one follow "
                        "the interactor",
             .help = "drop the checker, or use --protocol testlib"});
        problem.checkers.clear();
    }
    const bool own_judge = problem.interactor || !problem.checkers.empty();
    if (own_judge && problem.protocol != Protocol::icpc &&
        std::ranges::count(problem.judge_arguments, "float_tolerance") > 0) {
        problem.warnings.push_back(
            {.message = "'float-tolerance' has no effect, since the problem has its own judge",
             .help = "drop it, and compare with a tolerance in the checker or interactor"});
    }
}

}  // namespace harness
