#include "judge/arena.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "judge/pass.hpp"
#include "judge/record_files.hpp"
#include "judge/referee.hpp"
#include "judge/workbench.hpp"
#include "model/describe.hpp"
#include "os/interrupt.hpp"
#include "toolchain/sanitizer_report.hpp"

namespace harness {
namespace fs = std::filesystem;
namespace {

Verdict tool_failure(Reason reason, const Program& tool, const ToolResult& result) {
    Verdict verdict = verdict_for(
        reason, "the " + std::string(name_of(reason)) + " " + tool.name + " " +
                    (result.over_wall ? "passed its time limit" : describe_end(result.outcome)));
    verdict.detail = result.err;
    return verdict;
}

std::string refusal_in_words(const Program& validator, const ToolResult& result,
                             const Convention& convention) {
    const std::string words = judge_message_from(result.err.empty() ? result.out : result.err);
    if (result.succeeded()) {
        return fmt::format("exited with code 0, but this protocol's code for a valid input is {}{}",
                           convention.valid_input_code, words.empty() ? "" : "\n" + words);
    }
    const std::string exception = exception_finding(validator, result.err);
    if (!exception.empty()) return "failed with " + exception + "\n" + words;
    return words.empty() ? describe_end(result.outcome) : "says: " + words;
}

// A reference is often a brute force, so it gets the judge's limits.
Limits reference_limits(Limits limits) {
    limits.given_judge_time_s = limits.judge_time_s();
    limits.time_s = std::max(limits.time_s, limits.judge_time_s());
    limits.given_wall_s.reset();
    limits.memory_mib = std::max(limits.memory_mib, limits.judge_memory_mib);
    return limits;
}

std::optional<Verdict> answer_with(Workbench& bench, const Program& reference, const TestCase& test,
                                   const fs::path& answer, bool warm) {
    const Game game{.solution = &reference};
    const PassPlan plan{
        game, test, {}, {reference_limits(bench.problem().limits), warm}, Role::reference};
    Recording unwanted;
    Scribe scribe(unwanted, {});
    const bool interactive = bench.panel().interactor.has_value();
    bench.admit(test);
    const Pass pass = interactive ? play_interactive_pass(bench, plan, scribe)
                                  : play_static_pass(bench, plan, scribe);
    const Verdict verdict = decide(pass.facts, pass.contest);
    if (verdict.accepted()) {
        copy_left_file(pass.output, answer);
        return std::nullopt;
    }
    constexpr std::string_view subject = "the solution ";
    Verdict failure =
        verdict_for(Reason::reference, "the reference " + reference.name +
                                           (verdict.message.starts_with(subject)
                                                ? verdict.message.substr(subject.size() - 1)
                                                : " failed: " + verdict.message));
    failure.detail = pass.facts.solution_words.stderr_text;
    return failure;
}

}  // namespace

struct Arena::State : Workbench {
    using Workbench::Workbench;
};

Arena::Arena(const Panel& panel, bool sandbox) : state_(std::make_unique<State>(panel, sandbox)) {}
Arena::~Arena() = default;

const fs::path& Arena::folder() const { return state_->folder(); }
fs::path Arena::generator_scratch() { return state_->keeper(Role::generator).scratch(); }

GameResult Arena::play(const Game& game) {
    throw_if_interrupted();
    const Panel& panel = state_->panel();
    if (panel.interactor || game.judge_script || !panel.reference || !game.test.answer.empty()) {
        return referee_game(*state_, game);
    }
    Game answered = game;
    answered.test.answer = folder() / "reference-answer";
    const auto failure =
        answer_with(*state_, *panel.reference, game.test, answered.test.answer, game.warm);
    if (!failure) return referee_game(*state_, answered);
    GameResult result{.verdict = *failure, .recording = std::make_shared<Recording>()};
    record_test(game.test, {}, *result.recording);
    return result;
}

std::optional<Verdict> Arena::write_answer(const Program& solution, const TestCase& test,
                                           const fs::path& answer) {
    return answer_with(*state_, solution, test, answer, false);
}

Generated Arena::generate(const Program& generator, const std::vector<std::string>& arguments,
                          const Steering& steering, const fs::path& output, bool warm) {
    ToolRun run = state_->tool_run(generator, arguments, {state_->problem().limits, warm});
    run.output = output;
    state_->channel().reset(steering, true);
    const ToolResult result = run_tool(state_->fresh_keeper(Role::generator), run);
    ChannelReport sdk = state_->channel().report();
    Generated generated{.skipped = sdk.ending == Ruling::Kind::skipped,
                        .sdk = sdk.sdk,
                        .picks = std::move(sdk.picks.case_picks)};
    if (!generated.skipped && !result.succeeded()) {
        generated.failure = tool_failure(Reason::generator, generator, result);
    }
    return generated;
}

Validation Arena::validate(const TestCase& test, bool warm) {
    const std::vector<Program>& validators = state_->panel().validators;
    for (std::size_t i = 0; i < validators.size(); ++i) {
        ToolRun run =
            state_->tool_run(validators[i], validator_arguments_of(test, validators[i].name),
                             {state_->problem().limits, warm});
        run.input = test.input;
        state_->channel().reset({}, false);
        const ToolResult result = run_tool(state_->fresh_keeper(Role::validator, i), run);
        Outcome outcome = result.outcome;
        const bool valid = state_->channel().report().ending == Ruling::Kind::accepted ||
                           outcome.exit_code == state_->convention().valid_input_code;
        // Any other exit refuses the input, and so does a failed assertion.
        outcome.exit_code = 0;
        if (outcome.signal == SIGABRT) outcome.signal = 0;
        if (!outcome.clean() || result.over_wall) {
            return {.valid = false,
                    .failure = tool_failure(Reason::validator, validators[i], result)};
        }
        if (valid && result.outcome.signal == 0) continue;
        return {.valid = false,
                .message = "the validator " + validators[i].name + " " +
                           refusal_in_words(validators[i], result, state_->convention())};
    }
    return {};
}

}  // namespace harness
