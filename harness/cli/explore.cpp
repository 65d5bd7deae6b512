#include "cli/search_options.hpp"
#include "cli/shared_options.hpp"

namespace harness::cli {
namespace {

ExitStatus run_explore(const Arguments& arguments) {
    if (arguments.has("bound") && arguments.has("test")) {
        throw Error("--bound draws its own cases, so --test has nothing to choose",
                    "give one of them");
    }
    return run_search("explore", commands::search::explore_solution,
                      {.bound = arguments.count("bound", 1)}, arguments);
}

Command describe_explore() {
    return {.rank = 30,
            .name = "explore",
            .summary = "play every line: find a losing one, or prove there is none",
            .operands = "SOLUTION",
            .least_operands = 1,
            .most_operands = 1,
            .examples = {"spar explore a.cpp -p integergame",
                         "spar explore a.cpp -p integergame --bound 10"},
            .options =
                search_options({{"bound", "N", "every case from the first N values of each pick"}}),
            .groups = {problem_options(), build_options(), worker_options(), report_options()},
            .run = run_explore};
}

const Registration explore_registration(describe_explore);

}  // namespace
}  // namespace harness::cli
