#include <unistd.h>

#include "cli/starter_options.hpp"
#include "commands/start/scaffold.hpp"
#include "report/console.hpp"
#include "text/words.hpp"

namespace harness::cli {
namespace {

ExitStatus run_new(const Arguments& arguments) {
    const std::string& folder = arguments.operands.front();
    if (folder.empty()) throw Error("the problem's name is empty", "try: spar new guess");
    if (arguments.has("static") && arguments.has("interactive")) {
        throw Error("a problem cannot be both --static and --interactive", "drop one of them");
    }
    const std::string extension = starter_extension(arguments);
    const auto files =
        commands::start::create_starter_problem(folder, !arguments.has("static"), extension);

    Console out(STDOUT_FILENO);
    const bool here = folder == ".";
    out.paragraph("", "Made " + listed(files) + (here ? " here" : " in " + folder) + ". Next:");
    if (!here) {
        out.line("  cd " +
                 printable(shell_quoted(folder.starts_with('-') ? "./" + folder : folder)));
    }
    out.line("  spar run solution." + extension);
    out.line("  spar stress solution." + extension + " --games 1000");
    return ExitStatus::ok;
}

Command describe_new() {
    return {
        .rank = 80,
        .name = "new",
        .summary = "start a problem that already works",
        .operands = "NAME",
        .least_operands = 1,
        .most_operands = 1,
        .examples = {"spar new guess", "spar new sums --static --language python"},
        .options = {{.name = "interactive", .help = "a solution and an interactor (the default)"},
                    {.name = "static", .help = "a solution, a generator and a reference"},
                    starter_language_option()},
        .run = run_new,
    };
}

const Registration new_registration(describe_new);

}  // namespace
}  // namespace harness::cli
