#include "cli/search_options.hpp"

#include "cli/shared_options.hpp"

namespace harness::cli {

std::vector<Option> search_options(std::vector<Option> own) {
    own.insert(own.end(), {{"games", "N", "stop after this many games"},
                           {"duration", "SECONDS", "stop after this long"},
                           {"test", "PATTERN", "take cases only from these tests", 0, {}, true},
                           {"shrink-time", "SECONDS", "default: 30, or 20,000 games"},
                           {"no-shrink", "", "report the failure as it was found"}});
    return own;
}

ExitStatus run_search(const std::string& command, Search search,
                      commands::search::SearchRequest request, const Arguments& arguments) {
    request.solution = arguments.operands.front();
    request.games = arguments.count("games", 1);
    request.seconds = arguments.seconds("duration");
    request.shrink = !arguments.has("no-shrink");
    request.shrink_seconds = arguments.seconds("shrink-time");
    const Settings settings = settings_from(arguments);
    if (!request.shrink && request.shrink_seconds) {
        throw Error("--no-shrink contradicts --shrink-time", "give one of them");
    }
    if (arguments.has("shard") && request.seconds) {
        throw Error("--duration cannot be sharded: the games played would depend on the machine",
                    "give --games N, the total of all shards");
    }
    return reporting(command, arguments, [&](Sink& sink) {
        return search(load_problem(problem_request_from(arguments, {request.solution}, sink)),
                      request, settings, sink);
    });
}

}  // namespace harness::cli
