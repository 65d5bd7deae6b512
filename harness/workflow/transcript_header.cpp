#include "workflow/transcript_header.hpp"

#include <algorithm>
#include <array>

#include "os/folders.hpp"

namespace harness {
namespace {

// In the order of Passes.
constexpr std::array<std::string_view, 4> recorded_pass_names{"", "on_request", "twice",
                                                              "twice_first_interactive"};

RecordedProgram recorded_program(const std::string& role, const Program& program,
                                 const Settings& settings) {
    const bool by_flag = std::ranges::any_of(settings.repeat_flags, [&](const std::string& word) {
        return word == "--" + role || word.starts_with("--" + role + "=");
    });
    return {role, display_path(program.source), program.hash, by_flag};
}

RecordedCalls recorded_calls(const Problem& problem, const TestCase& test) {
    RecordedCalls calls{
        .judge_arguments = problem.judge_arguments,
        .interactor_arguments = problem.interactor_arguments,
        .solution_arguments = test.solution_arguments,
        .passes = std::string(recorded_pass_names.at(static_cast<std::size_t>(problem.passes))),
        .most_passes = problem.most_passes,
        .solution_processes = problem.solution_processes,
        .solution_takes_pipes = problem.solution_takes_pipes,
        .input_file = problem.input_file,
        .output_file = problem.output_file};
    calls.judge_arguments.insert(calls.judge_arguments.end(), test.judge_arguments.begin(),
                                 test.judge_arguments.end());
    return calls;
}

RecordedBuild recorded_build(const Problem& problem, const Game& game,
                             const BuildOptions& options) {
    const Source& shared = problem.solution_template;
    RecordedBuild build{.language = game.solution == nullptr ? "" : game.solution->language,
                        .standard = options.standard,
                        .flags = options.extra_flags,
                        .sanitize = options.sanitize,
                        .needs_problem = !shared.overlay_root.empty() ||
                                         !shared.constants.empty() || !game.test.files.empty()};
    for (const auto& folder : options.include_dirs) {
        build.include_dirs.push_back(display_path(folder));
    }
    return build;
}

}  // namespace

TranscriptHeader transcript_header(const Panel& panel, const Game& game, const GameResult& result,
                                   const Settings& settings) {
    const Problem& problem = panel.problem;
    const bool scripted_judge = static_cast<bool>(game.judge_script);
    TranscriptHeader header{.problem = problem.locator,
                            .test = game.test.name,
                            .interactive = panel.interactor || scripted_judge,
                            .protocol = problem.protocol,
                            .limits = game.limits.value_or(problem.limits),
                            .folder = std::filesystem::current_path().string(),
                            .has_test = !scripted_judge,
                            .calls = recorded_calls(problem, game.test),
                            .build = recorded_build(problem, game, settings.build)};
    if (game.solution != nullptr) {
        header.programs.push_back(recorded_program("solution", *game.solution, settings));
    }
    if (panel.interactor) {
        header.programs.push_back(recorded_program("interactor", *panel.interactor, settings));
    }
    for (const Program& checker : panel.checkers) {
        header.programs.push_back(recorded_program("checker", checker, settings));
    }
    if (result.sdk) header.picks = values_of(result.picks.replies);
    if (game.test.input.empty() && !result.picks.case_picks.empty()) {
        header.case_picks = values_of(result.picks.case_picks);
    }
    return header;
}

void apply_recorded_calls(const TranscriptHeader& header, Problem& problem) {
    const RecordedCalls& calls = header.calls;
    const auto* const passes = std::ranges::find(recorded_pass_names, calls.passes);
    if (passes == recorded_pass_names.end()) {
        throw Error("the transcript has an unknown kind of passes, '" + calls.passes + "'",
                    "update spar");
    }
    problem.passes = static_cast<Passes>(passes - recorded_pass_names.begin());
    problem.most_passes = calls.most_passes;
    problem.judge_arguments = calls.judge_arguments;
    problem.interactor_arguments = calls.interactor_arguments;
    problem.solution_processes = calls.solution_processes;
    problem.solution_takes_pipes = calls.solution_takes_pipes;
    problem.input_file = calls.input_file;
    problem.output_file = calls.output_file;
}

}  // namespace harness
