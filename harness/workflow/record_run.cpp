#include "workflow/record_run.hpp"

#include <algorithm>

#include "model/text.hpp"
#include "os/folders.hpp"
#include "workflow/transcript_files.hpp"
#include "workflow/transcript_header.hpp"

namespace harness {
namespace {

std::string keep_transcript(const Panel& panel, const Game& game, const GameResult& result,
                            const Settings& settings) {
    const TranscriptHeader header = transcript_header(panel, game, result, settings);
    const std::filesystem::path path = claim_transcript_file(
        settings.transcripts.empty() ? make_state_folder() : settings.transcripts, header);
    try {
        write_transcript(
            path, header, *result.recording,
            TranscriptResult{result.verdict, result.usage, result.queries, result.mismatch});
    } catch (...) {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
        throw;
    }
    return path;
}

// A path that starts with a dash would be read as a flag.
std::string path_operand(const std::string& path) {
    return shell_quoted(path.starts_with('-') ? "./" + path : path);
}

std::string first_compiler_error(std::string_view words) {
    const std::string lower = lowercase(words);
    std::size_t error = lower.find("error:");
    if (error == std::string::npos) error = lower.find("error");
    if (error == std::string::npos) return {};
    const std::size_t start = words.rfind('\n', error) + 1;
    return std::string(trimmed(words.substr(start, words.find('\n', error) - start)));
}

}  // namespace

Run record_run(const Panel& panel, const Game& game, const GameResult& result,
               const Settings& settings, bool keep) {
    Run run{.solution = game.solution == nullptr ? "" : game.solution->name,
            .test = game.test.name,
            .verdict = result.verdict,
            .usage = result.usage,
            .queries = result.queries,
            .mismatch = result.mismatch};
    if (game.solution != nullptr) run.source = display_path(game.solution->source);
    const bool wanted = keep || !settings.transcripts.empty();
    if (!result.recording || (result.verdict.accepted() && !wanted)) return run;
    try {
        run.transcript = keep_transcript(panel, game, result, settings);
        run.repeat = "spar replay " + path_operand(run.transcript) + " --live";
    } catch (const Error& error) {
        if (wanted) throw;
        // A folder that cannot be written is no reason to withhold a verdict.
        run.verdict.warnings.push_back("no transcript was kept: " + error.diagnostic().message +
                                       "; --transcripts DIR chooses another place");
    }
    return run;
}

std::string command_to_run(const Problem& problem, const Program& solution,
                           const Settings& settings, const std::string& subcommand) {
    std::string command = "spar " + subcommand + " " + path_operand(display_path(solution.source));
    const bool named = std::ranges::count(settings.repeat_flags, "-p") != 0;
    if (!named && !problem.locator.empty()) {
        const bool is_path = problem.locator.starts_with('/');
        const std::string package = is_path ? display_path(problem.locator) : problem.locator;
        if (package != ".") command += " -p " + shell_quoted(package);
    }
    for (const std::string& word : settings.repeat_flags) command += " " + shell_quoted(word);
    return command;
}

Run compile_error_run(const Entrant& entrant, const std::string& test) {
    constexpr std::size_t longest_cause = 300;
    const std::string cause = first_compiler_error(entrant.build.compiler_words);
    Run run{.solution = entrant.source.name,
            .test = test,
            .verdict = verdict_for(Reason::compile, "it does not compile"),
            .source = display_path(entrant.source.path)};
    if (!cause.empty()) run.verdict.message += ": " + cause.substr(0, longest_cause);
    run.verdict.detail = entrant.build.compiler_words;
    return run;
}

}  // namespace harness
