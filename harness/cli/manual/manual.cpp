#include "cli/manual/manual.hpp"

#include <unistd.h>

#include <map>

#include "model/diagnostic.hpp"
#include "report/console.hpp"

namespace harness::cli {
namespace {

ExitStatus run_manual(const Arguments& arguments) {
    const std::map<std::string, std::string (*)()> formats{{"man", man_page},
                                                           {"markdown", markdown_reference},
                                                           {"bash", bash_completion},
                                                           {"zsh", zsh_completion},
                                                           {"fish", fish_completion}};
    const auto format = formats.find(arguments.operands.front());
    if (format == formats.end()) {
        throw Error("there is no format '" + arguments.operands.front() + "'",
                    "use man, markdown, bash, zsh or fish");
    }
    Console(STDOUT_FILENO).write(format->second());
    return ExitStatus::ok;
}

Command describe_manual() {
    return {.name = "manual",
            .summary = "print the man page, the reference or a shell's completions",
            .operands = "man|markdown|bash|zsh|fish",
            .least_operands = 1,
            .most_operands = 1,
            .examples = {"spar manual man | man -l -", "source <(spar manual bash)"},
            .run = run_manual,
            .hidden = true};
}

const Registration manual_registration(describe_manual);

}  // namespace

std::vector<Command> listed_commands() {
    std::vector<Command> shown = all_commands();
    std::erase_if(shown, [](const Command& command) { return command.hidden; });
    return shown;
}

}  // namespace harness::cli
