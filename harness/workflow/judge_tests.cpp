// Workers take runs in order and finish them in any order. Runs reach the sink in order, so the
// output does not depend on -j.
#include "workflow/judge_tests.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <optional>
#include <utility>

#include "model/text.hpp"
#include "os/cores.hpp"
#include "os/interrupt.hpp"
#include "workflow/play_test.hpp"
#include "workflow/record_run.hpp"
#include "workflow/workers.hpp"

namespace harness {
namespace {

struct RunSlot {
    enum class State { waiting, needs_quiet, done, dropped };

    std::size_t entrant = 0;
    std::size_t test = 0;
    State state = State::waiting;
    bool borderline = false;
};

class Judging {
public:
    Judging(const Setup& setup, const JudgingOptions& options, const Settings& settings, Sink& sink)
        : setup_(setup),
          options_(options),
          settings_(settings),
          sink_(sink),
          drawn_(draws_its_tests(setup.panel.problem)),
          player_(setup.panel, options.overtime, settings, sink),
          first_failure_(setup.entrants.size(), SIZE_MAX) {
        if (drawn_) stand_ins_ = drawn_tests(settings.test_patterns);
        for (const TestCase& test :
             drawn_ ? std::as_const(stand_ins_) : setup.panel.problem.tests) {
            tests_.insert(test.name == options.first_test ? tests_.begin() : tests_.end(), &test);
        }
    }

    std::vector<Run> judge() {
        const std::size_t most = settings_.verbose ? 1 : tests_.size() * setup_.entrants.size();
        Workers workers(setup_.panel, settings_, std::min<std::size_t>(settings_.workers, most));
        crowded_ = workers.size() > 1 && workers.size() > usable_cores();
        try {
            if (drawn_) workers.run_alone([&](Arena& arena) { play_opening_game(arena); });
            plan();
            workers.run([&](Arena& arena, unsigned) {
                while (!workers.failed() && play_next(arena)) throw_if_interrupted();
            });
            if (sent_ < slots_.size()) workers.run_alone([&](Arena& arena) { rerun(arena); });
        } catch (const Interrupted&) {
            drop_unfinished();
        }
        runs_.resize(kept_);
        if (runs_.empty() && skipped_ && !interrupted()) add_no_cases_run();
        return std::move(runs_);
    }

private:
    // Only a game shows whether the interactor can draw cases. If not, there is just that one.
    void play_opening_game(Arena& arena) {
        for (const Entrant& entrant : setup_.entrants) {
            if (!entrant.build.program) continue;
            opening_ = player_.play(arena, *entrant.build.program, *tests_[0]);
            if (opening_->result.sdk) return;
            opening_->game.test.name = inputless_test_name;
            tests_ = {&opening_->game.test};
            return;
        }
    }

    std::size_t order_of(const RunSlot& slot) const {
        return options_.first_order + slot.entrant * tests_.size() + slot.test;
    }

    void plan() {
        for (std::size_t entrant = 0; entrant < setup_.entrants.size(); ++entrant) {
            for (std::size_t test = 0; test < tests_.size(); ++test) {
                const RunSlot slot{entrant, test};
                if (settings_.shard.owns(order_of(slot))) slots_.push_back(slot);
            }
        }
        runs_.resize(slots_.size());
    }

    bool past_failure(const RunSlot& slot) const {
        return options_.fail_fast && slot.test > first_failure_[slot.entrant];
    }

    bool play_next(Arena& arena) {
        std::unique_lock lock(mutex_);
        if (taken_ == slots_.size()) return false;
        const std::size_t at = taken_++;
        if (past_failure(slots_[at])) {
            settle(at, RunSlot::State::dropped);
            return true;
        }
        show_progress("", at);
        lock.unlock();
        play(arena, at, false);
        return true;
    }

    void rerun(Arena& arena) {
        while (sent_ < slots_.size()) {
            show_progress("again, alone: ", sent_);
            play(arena, sent_, true);
        }
    }

    void play(Arena& arena, std::size_t at, bool alone) {
        const Entrant& entrant = setup_.entrants[slots_[at].entrant];
        const TestCase& test = *tests_[slots_[at].test];
        if (!entrant.build.program) {
            Run run = compile_error_run(entrant, test.name);
            // The compiler's words once, not once a test.
            if (at > 0 && slots_[at - 1].entrant == slots_[at].entrant) {
                std::string().swap(run.verdict.detail);
            }
            return finish(at, std::move(run));
        }
        const Program& solution = *entrant.build.program;
        const bool opened =
            !alone && opening_ && opening_->game.solution == &solution && slots_[at].test == 0;
        const PlayedTest played = opened ? *opening_ : player_.play(arena, solution, test);
        const GameResult& result = played.result;
        const bool starved = crowded_ && result.verdict.reason == Reason::wall_clock;
        if (result.skipped || (!alone && (starved || player_.is_borderline(result)))) {
            const std::lock_guard lock(mutex_);
            skipped_ = skipped_ || result.skipped;
            slots_[at].borderline = !starved;
            return settle(at,
                          result.skipped ? RunSlot::State::dropped : RunSlot::State::needs_quiet);
        }
        const bool keep = options_.review && options_.review(slots_[at].entrant, test, result);
        Run run = record_run(setup_.panel, played.game, result, settings_, keep);
        run.borderline = slots_[at].borderline;
        if (!run.verdict.accepted()) run.repeat = repeat_command(solution, test, result.sdk);
        finish(at, std::move(run));
    }

    std::string repeat_command(const Program& solution, const TestCase& test, bool sdk) const {
        const std::string command = command_to_run(setup_.panel.problem, solution, settings_);
        if (drawn_ && !sdk) return command;
        return fmt::format("{} --test {}{}", command, shell_quoted(test.name),
                           drawn_ ? fmt::format(" --seed {}", settings_.seed) : "");
    }

    void finish(std::size_t at, Run run) {
        const RunSlot& slot = slots_[at];
        run.problem = options_.problem;
        run.order = order_of(slot);
        const std::lock_guard lock(mutex_);
        if (!run.verdict.accepted()) {
            first_failure_[slot.entrant] = std::min(first_failure_[slot.entrant], slot.test);
            ++failures_;
        }
        runs_[at] = std::move(run);
        settle(at, RunSlot::State::done);
    }

    // Sends the runs that are now next in order, closing the gaps that dropped ones leave.
    void settle(std::size_t at, RunSlot::State state) {
        slots_[at].state = state;
        for (; sent_ < slots_.size(); ++sent_) {
            const RunSlot& slot = slots_[sent_];
            if (slot.state == RunSlot::State::waiting) break;
            if (slot.state == RunSlot::State::dropped || past_failure(slot)) continue;
            if (slot.state == RunSlot::State::needs_quiet) break;
            std::swap(runs_[kept_], runs_[sent_]);
            sink_.on(RunFinished{runs_[kept_++]});
        }
    }

    void drop_unfinished() {
        while (sent_ < slots_.size()) settle(sent_, RunSlot::State::dropped);
    }

    void show_progress(std::string_view prefix, std::size_t at) {
        sink_.on(Progress{fmt::format("{}{}/{}{}  {} on {}", prefix, at + 1, slots_.size(),
                                      failures_ == 0 ? "" : fmt::format(", {} failed", failures_),
                                      setup_.entrants[slots_[at].entrant].source.name,
                                      tests_[slots_[at].test]->name)});
    }

    void add_no_cases_run() {
        Run run{.problem = options_.problem,
                .solution = setup_.entrants[slots_[0].entrant].source.name,
                .test = tests_[slots_[0].test]->name,
                .verdict = verdict_for(
                    Reason::no_cases, "every drawn case broke judge.assume, so no game was played"),
                .order = order_of(slots_[0])};
        run.verdict.help = "draw values that meet the assumption more often, or give --tests";
        sink_.on(RunFinished{runs_.emplace_back(std::move(run))});
    }

    const Setup& setup_;
    const JudgingOptions& options_;
    const Settings& settings_;
    Sink& sink_;
    bool drawn_;
    std::vector<TestCase> stand_ins_;
    std::vector<const TestCase*> tests_;
    TestPlayer player_;
    std::optional<PlayedTest> opening_;
    bool crowded_ = false;  // more workers than cores, so wall clocks mean little

    std::mutex mutex_;
    std::vector<RunSlot> slots_;
    std::vector<Run> runs_;                   // the first kept_ are final; the rest go by slot
    std::vector<std::size_t> first_failure_;  // a test, for each entrant
    std::size_t taken_ = 0;
    std::size_t sent_ = 0;
    std::size_t kept_ = 0;
    std::size_t failures_ = 0;
    bool skipped_ = false;
};

}  // namespace

std::vector<Run> judge_tests(const Setup& setup, const JudgingOptions& options,
                             const Settings& settings, Sink& sink) {
    return Judging(setup, options, settings, sink).judge();
}

std::size_t most_runs_of(const Setup& setup) {
    const Problem& problem = setup.panel.problem;
    return setup.entrants.size() *
           (draws_its_tests(problem) ? drawn_tests().size() : problem.tests.size());
}

}  // namespace harness
