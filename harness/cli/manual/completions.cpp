#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "cli/manual/manual.hpp"
#include "os/folders.hpp"
#include "text/words.hpp"
#include "toolchain/source_text.hpp"

namespace harness::cli {
namespace {

// What may follow a flag.
struct ValueCompletion {
    std::string words;
    bool files = false;
    bool folders = false;
};

ValueCompletion completion_of(const Option& option) {
    std::set<std::string> words(option.choices.begin(), option.choices.end());
    if (option.value == "PROBLEM") {
        for (const auto& entry : std::filesystem::directory_iterator(resource("testdata"))) {
            if (entry.is_directory()) words.insert(entry.path().filename());
        }
    }
    ValueCompletion value{.files = option.value.starts_with("FILE") || option.value == "PROGRAM" ||
                                   option.value == "PROBLEM",
                          .folders = option.value == "DIR"};
    for (const std::string& word : words) value.words += (value.words.empty() ? "" : " ") + word;
    return value;
}

std::string bash_case_of(const Command& command) {
    std::string flags;
    std::string values;
    for (const Option& option : options_of(command)) {
        flags += (flags.empty() ? "--" : " --") + option.name;
        if (option.value.empty()) continue;
        const ValueCompletion value = completion_of(option);
        const std::string letter = option.letter == 0 ? "" : fmt::format("|-{}", option.letter);
        const char* paths = value.files ? "-f" : value.folders ? "-d" : "";
        values += fmt::format("                --{}{}) words={} paths={} ;;\n", option.name, letter,
                              shell_quoted(value.words), shell_quoted(paths));
    }
    return fmt::format(
        "        {})\n            case $previous in\n{}"
        "                *) flags={} paths={} ;;\n            esac ;;\n",
        command.name, values, shell_quoted(flags), command.most_operands > 0 ? "-f" : "''");
}

std::string zsh_spec_of(const Option& option, const std::string& flag) {
    std::string help = option.help;
    for (const char* special : {"\\", "[", "]", ":"}) {
        replace_all(help, special, std::string("\\") + special);
    }
    std::string spec = fmt::format("{}{}[{}]", option.repeatable ? "*" : "", flag, help);
    if (option.value.empty()) return shell_quoted(spec);
    const ValueCompletion value = completion_of(option);
    std::string action = value.files ? "_files" : value.folders ? "_files -/" : " ";
    if (!value.words.empty()) {
        action = value.files ? "{compadd " + value.words + "; _files}" : "(" + value.words + ")";
    }
    return shell_quoted(spec + ":" + option.value + ":" + action);
}

std::string fish_quoted(std::string text) {
    replace_all(text, "\\", "\\\\");
    replace_all(text, "'", "\\'");
    return "'" + text + "'";
}

std::string fish_flags_of(const Option& option) {
    std::string flags = "-l " + option.name;
    if (option.letter != 0) flags += fmt::format(" -s {}", option.letter);
    if (!option.value.empty()) {
        const ValueCompletion value = completion_of(option);
        flags += value.files ? " -r -F" : " -x";
        if (value.folders) flags += " -a '(__fish_complete_directories)'";
        if (!value.words.empty()) flags += " -a " + fish_quoted(value.words);
    }
    return flags + " -d " + fish_quoted(option.help);
}

}  // namespace

std::string bash_completion() {
    std::string names;
    std::string cases;
    for (const Command& command : listed_commands()) {
        names += (names.empty() ? "" : " ") + command.name;
        cases += bash_case_of(command);
    }
    return fmt::format(R"sh(# bash completion for spar
_spar() {{
    local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}}
    local command=${{COMP_WORDS[1]}} words='' flags='' paths=''
    # bash splits --flag=value into three words.
    [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD-2]}}
    [[ $current == = ]] && current=''
    ((COMP_CWORD > 1)) || command=help
    case $command in
        help) words='{}' flags='--help --version' ;;
{}    esac
    [[ $current == -* ]] && words=$flags paths=''
    mapfile -t COMPREPLY < <(
        compgen -W "$words" -- "$current"
        [[ -z $paths ]] || compgen "$paths" -- "$current"
    )
    [[ -z $paths ]] || compopt -o filenames 2>/dev/null
    return 0
}}
complete -F _spar spar
)sh",
                       names, cases);
}

std::string zsh_completion() {
    std::string names;
    std::string cases;
    for (const Command& command : listed_commands()) {
        names += "        " + shell_quoted(command.name + ":" + command.summary) + "\n";
        cases += fmt::format("    {})\n        _arguments -S", command.name);
        const auto add = [&](const std::string& spec) { cases += " \\\n            " + spec; };
        for (const Option& option : options_of(command)) {
            const bool takes = !option.value.empty();
            add(zsh_spec_of(option, "--" + option.name + (takes ? "=" : "")));
            if (option.letter == 0) continue;
            add(zsh_spec_of(option, fmt::format("-{}{}", option.letter, takes ? "+" : "")));
        }
        if (command.most_operands > 0) add("'*:file:_files'");
        cases += " ;;\n";
    }
    return fmt::format(R"sh(#compdef spar
if ((CURRENT == 2)); then
    local -a names=(
{}    )
    _describe command names
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                       names, cases);
}

std::string fish_completion() {
    std::string text =
        "# fish completion for spar\ncomplete -c spar -f\n"
        "complete -c spar -n __fish_use_subcommand -l version -d 'print the version'\n";
    for (const Command& command : listed_commands()) {
        text += fmt::format("complete -c spar -n __fish_use_subcommand -a {} -d {}\n", command.name,
                            fish_quoted(command.summary));
        const std::string within =
            fmt::format("complete -c spar -n '__fish_seen_subcommand_from {}' ", command.name);
        if (command.most_operands > 0) text += within + "-F\n";
        for (const Option& option : options_of(command)) {
            text += within + fish_flags_of(option) + "\n";
        }
    }
    return text;
}

}  // namespace harness::cli
