#include "commands/start/listen.hpp"

#include <unistd.h>

#include "cli/starter_options.hpp"
#include "problem/listing.hpp"

namespace harness::cli {
namespace {

ExitStatus run_listen(const Arguments& arguments) {
    const commands::start::ListenRequest request{
        .folder = tidy_path(arguments.operands.empty() ? "." : arguments.operands.front()),
        .port = static_cast<std::uint16_t>(arguments.count("port", 0, 65535).value_or(10043)),
        .extension = starter_extension(arguments),
        .once = arguments.has("once"),
    };
    Console out(STDOUT_FILENO);
    Console err(STDERR_FILENO);
    commands::start::listen_for_problems(request, out, err);
    return ExitStatus::ok;
}

Command describe_listen() {
    return {
        .rank = 90,
        .name = "listen",
        .summary = "receive problems from Competitive Companion",
        .operands = "[DIR]",
        .most_operands = 1,
        .examples = {"spar listen", "spar listen round --once --language python"},
        .options = {{.name = "port", .value = "N", .help = "default 10043; 0 takes any free port"},
                    {.name = "once", .help = "stop after one problem or contest"},
                    starter_language_option()},
        .run = run_listen,
    };
}

const Registration listen_registration(describe_listen);

}  // namespace
}  // namespace harness::cli
