#include "session/transcript_header.hpp"

#include <algorithm>
#include <array>

#include "os/folders.hpp"

namespace harness::inline session {
namespace {

RecordedCalls recorded_calls(const Calls& shared, const TestCase& test) {
    RecordedCalls calls{shared, test.solution_arguments};
    calls.judge_arguments.insert(calls.judge_arguments.end(), test.judge_arguments.begin(),
                                 test.judge_arguments.end());
    return calls;
}

RecordedBuild recorded_build(const ProblemTerms& problem, const Game& game,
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

TranscriptHeader transcript_header(const Session& session, const Game& game,
                                   const GameResult& result) {
    const ProblemTerms& problem = session.problem;
    const bool scripted_judge = static_cast<bool>(game.judge_script);
    TranscriptHeader header{.problem = problem.locator,
                            .test = game.test.name,
                            .interactive = session.panel.interactor || scripted_judge,

                            .limits = game.limits.value_or(session.panel.limits),
                            .folder = std::filesystem::current_path().string(),
                            .has_test = !scripted_judge,
                            .calls = recorded_calls(session.panel.calls, game.test),
                            .build = recorded_build(problem, game, session.build)};
    const auto add = [&](const std::string& role, const Program& program) {
        header.programs.push_back({role, display_path(program.source), program.hash,
                                   problem.keys_by_flag.contains(role)});
    };
    if (game.solution != nullptr) add("solution", *game.solution);
    if (session.panel.interactor) add("interactor", *session.panel.interactor);
    for (const Program& checker : session.panel.checkers) add("checker", checker);
    if (result.sdk) header.picks = values_of(result.picks.replies);
    if (game.test.input.empty() && !result.picks.case_picks.empty()) {
        header.case_picks = values_of(result.picks.case_picks);
    }
    return header;
}

Steering recorded_steering(const TranscriptHeader& header) {
    Steering steering;
    if (header.case_picks) steering.case_values = *header.case_picks;
    if (header.picks) steering.reply_values = *header.picks;
    return steering;
}

}  // namespace harness::inline session
