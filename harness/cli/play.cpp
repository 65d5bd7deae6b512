#include "commands/replay/play.hpp"

#include <unistd.h>

#include "cli/shared_options.hpp"

namespace harness::cli {
namespace {

ExitStatus run_play(const Arguments& arguments) {
    const std::string solution = arguments.operands.empty() ? "" : arguments.operands[0];
    if (!solution.empty() && arguments.has("interactor")) {
        throw Error("with a solution and an interactor, no side is left for you",
                    "leave one out, or watch them with `spar run --verbose`");
    }
    const int screen = arguments.text("json") == "-" ? STDERR_FILENO : STDOUT_FILENO;
    return reporting("play", arguments, [&](Sink& sink) {
        return commands::replay::play_by_hand(
            solution, problem_request_from(arguments, arguments.operands, sink), screen,
            settings_from(arguments), sink);
    });
}

Command play_command() {
    return {.rank = 55,
            .name = "play",
            .summary = "play against the interactor, or judge a solution, by hand",
            .operands = "[SOLUTION]",
            .most_operands = 1,
            .examples = {"spar play -p integergame", "spar play -p integergame --seed 7",
                         "spar play a.cpp"},
            .options = {{"test", "PATTERN", "default: the first; --seed draws a case instead"}},
            .groups = {problem_options(), build_options(), worker_options(), report_options()},
            .run = run_play};
}

const Registration play_registration(play_command);

}  // namespace
}  // namespace harness::cli
