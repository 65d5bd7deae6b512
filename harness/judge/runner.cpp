#include "judge/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "judge/pass.hpp"
#include "judge/record_files.hpp"
#include "judge/referee.hpp"
#include "judge/workspace.hpp"
#include "model/describe.hpp"
#include "os/interrupt.hpp"
#include "toolchain/sanitizer_report.hpp"

namespace harness::inline judge {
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

std::optional<Verdict> answer_with(Workspace& space, const Program& reference, const TestCase& test,
                                   const fs::path& answer, Start start) {
    const Game game{.solution = &reference};
    const PassPlan plan{
        game, test, {}, {reference_limits(space.panel().limits), start}, Role::reference};
    Recording unwanted;
    Scribe scribe(unwanted, {});
    const bool interactive = space.panel().interactor.has_value();
    space.admit(test);
    const Pass pass = interactive ? play_interactive_pass(space, plan, scribe)
                                  : play_static_pass(space, plan, scribe);
    const Verdict verdict = decide(pass.facts, pass.contest);
    if (verdict.accepted()) {
        copy_left_file(pass.output, answer);
        return std::nullopt;
    }
    // Any other failure is the judge's word, and does not say whose it is.
    const bool named = verdict.kind != VerdictKind::wa && verdict.kind != VerdictKind::je &&
                       verdict.kind != VerdictKind::ile;
    Verdict failure =
        verdict_for(Reason::reference,
                    named ? verdict.message : pass.contest.subject + " failed: " + verdict.message);
    failure.detail = pass.facts.solution_words.stderr_text;
    return failure;
}

class ProcessRunner final : public Runner {
public:
    ProcessRunner(const Panel& panel, bool sandbox) : space_(panel, sandbox) {}

    const fs::path& folder() const override { return space_.folder(); }
    fs::path generator_scratch() override { return space_.keeper(Role::generator).scratch(); }

    GameResult play(const Game& game) override {
        throw_if_interrupted();
        const Panel& panel = space_.panel();
        if (panel.interactor || game.judge_script || !panel.reference ||
            !game.test.answer.empty()) {
            return referee_game(space_, game);
        }
        Game answered = game;
        answered.test.answer = folder() / "reference-answer";
        const auto failure =
            answer_with(space_, *panel.reference, game.test, answered.test.answer, game.start);
        if (!failure) return referee_game(space_, answered);
        return unplayed_game(*failure, game.test);
    }

    std::optional<Verdict> write_answer(const Program& solution, const TestCase& test,
                                        const fs::path& answer) override {
        return answer_with(space_, solution, test, answer, Start::cold);
    }

    Generated generate(const Program& generator, const std::vector<std::string>& arguments,
                       const Steering& steering, const fs::path& output, Start start) override {
        ToolRun run = space_.tool_run(generator, arguments, {space_.panel().limits, start});
        run.output = output;
        space_.channel().reset(steering, true);
        const ToolResult result = run_tool(space_.fresh_keeper(Role::generator), run);
        ChannelReport sdk = space_.channel().report();
        Generated generated{.skipped = sdk.ending == Ruling::Kind::skipped,
                            .sdk = sdk.sdk,
                            .picks = std::move(sdk.picks.case_picks)};
        if (!generated.skipped && !result.succeeded()) {
            generated.failure = tool_failure(Reason::generator, generator, result);
        }
        return generated;
    }

    Validation validate(const TestCase& test, Start start) override {
        const std::vector<Program>& validators = space_.panel().validators;
        for (std::size_t i = 0; i < validators.size(); ++i) {
            ToolRun run =
                space_.tool_run(validators[i], validator_arguments_of(test, validators[i].name),
                                {space_.panel().limits, start});
            run.input = test.input;
            space_.channel().reset({}, false);
            const ToolResult result = run_tool(space_.fresh_keeper(Role::validator, i), run);
            Outcome outcome = result.outcome;
            const bool valid = space_.channel().report().ending == Ruling::Kind::accepted ||
                               outcome.exit_code == space_.convention().valid_input_code;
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
                               refusal_in_words(validators[i], result, space_.convention())};
        }
        return {};
    }

private:
    Workspace space_;
};

}  // namespace

std::unique_ptr<Runner> open_process_runner(const Panel& panel, bool sandbox) {
    return std::make_unique<ProcessRunner>(panel, sandbox);
}

}  // namespace harness::inline judge
