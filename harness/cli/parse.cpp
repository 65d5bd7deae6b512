#include "cli/parse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <filesystem>

#include "model/diagnostic.hpp"
#include "text/words.hpp"

namespace harness::cli {
namespace {

namespace po = boost::program_options;

std::string usage_hint(const Command& command) {
    return fmt::format("see `spar {} --help`", command.name);
}

std::vector<po::option> split_words(const std::vector<Option>& options,
                                    const std::vector<std::string>& words) {
    po::options_description known;
    for (const Option& option : options) {
        const std::string names =
            option.letter == 0 ? option.name : option.name + ',' + option.letter;
        known.add_options()(names.c_str(), new po::untyped_value(option.value.empty()));
    }
    namespace style = po::command_line_style;
    return po::command_line_parser(words)
        .options(known)
        .style(style::unix_style & ~style::allow_guessing)
        .allow_unregistered()
        .run()
        .options;
}

[[noreturn]] void refuse_flag(const Command& command, const std::string& token) {
    const std::string flag = token.substr(0, token.find('='));
    const std::string name = flag.substr(std::min(flag.find_first_not_of('-'), flag.size()));
    std::vector<std::string> flags;
    for (const Option& option : options_of(command)) flags.push_back("--" + option.name);
    std::string help = name.size() > 1 ? did_you_mean("--" + name, flags) : "";
    std::vector<std::string> owners;
    for (const Command& other : all_commands()) {
        const bool theirs = std::ranges::count(options_of(other), name, &Option::name) != 0;
        if (theirs && !other.hidden) owners.push_back("`spar " + other.name + "`");
    }
    if (help.empty() && !owners.empty())
        help = fmt::format("it belongs to {}; {}", listed(owners, "and", 3), usage_hint(command));
    throw Error(fmt::format("`spar {}` has no option '{}'", command.name, flag),
                help.empty() ? usage_hint(command) : help);
}

[[noreturn]] void refuse_missing_value(const Option& option) {
    throw Error(fmt::format("--{} needs a value", option.name),
                fmt::format("write --{} {}", option.name, option.value));
}

void check_value(const Option& option, const po::option& parsed) {
    const std::string& value = parsed.value.front();
    // `--json --verbose` is a forgotten value, not a file. `--json=--verbose` is the file.
    const bool takes_words = option.value == "FLAGS" || option.value == "ARGS";
    const bool is_flag = value.starts_with("--") && parsed.original_tokens.size() > 1;
    if (!takes_words && (value.empty() || is_flag)) refuse_missing_value(option);
    if (option.choices.empty() || std::ranges::count(option.choices, value) != 0) return;
    const std::string choices = listed(option.choices, "or");
    const std::string guess = did_you_mean(value, option.choices);
    throw Error(fmt::format("--{} cannot be '{}'", option.name, value),
                guess.empty() ? "choose " + choices : guess);
}

void check_operands(const Command& command, const std::vector<std::string>& operands) {
    std::string usage = usage_hint(command);
    if (!command.examples.empty()) usage = "for example, `" + command.examples[0] + "`; " + usage;
    if (operands.size() < command.least_operands) {
        throw Error(fmt::format("`spar {}` needs {}", command.name, command.operands), usage);
    }
    if (operands.size() > command.most_operands) {
        throw Error(fmt::format("unexpected argument '{}'", operands[command.most_operands]),
                    usage);
    }
}

}  // namespace

const Command& command_named(const std::string& name) {
    std::vector<std::string> names;
    for (const Command& command : all_commands()) {
        if (command.name == name) return command;
        if (!command.hidden) names.push_back(command.name);
    }
    std::string help = did_you_mean(name, names);
    if (name.starts_with('-')) {
        help = did_you_mean(name, {"--help", "--version"});
        if (help.empty()) help = "the command comes first, as in `spar run a.cpp`";
    }
    std::error_code absent;
    if (help.empty() && std::filesystem::is_regular_file(name, absent)) {
        help = fmt::format("did you mean `spar run {}`?", shell_quoted(name));
    }
    throw Error(fmt::format("there is no command '{}'", name),
                help.empty() ? "`spar --help` lists the commands" : help);
}

Arguments parse_arguments(const Command& command, const std::vector<std::string>& words) {
    const std::vector<Option> options = options_of(command);
    Arguments arguments;
    try {
        for (const po::option& parsed : split_words(options, words)) {
            if (parsed.position_key >= 0) {
                arguments.operands.push_back(parsed.value.front());
                continue;
            }
            const auto option = std::ranges::find(options, parsed.string_key, &Option::name);
            if (option == options.end()) {
                refuse_flag(command, parsed.original_tokens.empty() ? parsed.string_key
                                                                    : parsed.original_tokens[0]);
            }
            std::vector<std::string>& values = arguments.given[option->name];
            if (parsed.value.empty()) continue;
            check_value(*option, parsed);
            if (!option->repeatable) values.clear();
            values.push_back(parsed.value.front());
        }
    } catch (const po::error& error) {
        throw Error(error.what(), usage_hint(command));
    }
    if (!arguments.has("help") && !arguments.has("help-all")) {
        check_operands(command, arguments.operands);
    }
    return arguments;
}

}  // namespace harness::cli
