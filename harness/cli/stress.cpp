#include <algorithm>

#include "cli/search_options.hpp"
#include "cli/shared_options.hpp"

namespace harness::cli {
namespace {

// In the order of Measure.
std::vector<std::string> measure_choices() { return {"queries", "time", "memory"}; }

ExitStatus run_stress(const Arguments& arguments) {
    commands::search::SearchRequest request;
    if (const auto measure = arguments.text("maximize")) {
        const std::vector<std::string> names = measure_choices();
        request.maximize = all_measures.at(std::ranges::find(names, *measure) - names.begin());
    }
    if (arguments.has("shard") && request.maximize) {
        throw Error("--maximize cannot be sharded: each game builds on those before it",
                    "leave out --shard, and give each machine its own --seed");
    }
    if (arguments.has("shard") && !arguments.has("seed")) {
        throw Error("--shard needs --seed, so that all shards split the same games",
                    "give every shard the same --seed N");
    }
    return run_search("stress", commands::search::stress_solution, request, arguments);
}

Command describe_stress() {
    return {.rank = 20,
            .name = "stress",
            .summary = "play random games until one fails, then shrink it",
            .operands = "SOLUTION",
            .least_operands = 1,
            .most_operands = 1,
            .examples = {"spar stress a.cpp -p integergame",
                         "spar stress a.cpp --generator gen.py --reference brute.cpp",
                         "spar stress a.cpp --interactor i.cpp --maximize queries --duration 10"},
            .options = search_options(
                {{"maximize", "MEASURE", "climb toward the worst case", 0, measure_choices()}}),
            .groups = {problem_options(), build_options(), worker_options(), report_options()},
            .run = run_stress};
}

const Registration stress_registration(describe_stress);

}  // namespace
}  // namespace harness::cli
