#include "workflow/verify_solutions.hpp"

#include <fmt/core.h>

#include <cmath>
#include <mutex>
#include <sstream>

#include "model/describe.hpp"
#include "model/text.hpp"
#include "os/files.hpp"
#include "os/folders.hpp"
#include "os/interrupt.hpp"
#include "problem/listing.hpp"
#include "process/tool.hpp"
#include "workflow/judge_tests.hpp"
#include "workflow/package_jobs.hpp"
#include "workflow/play_test.hpp"
#include "workflow/verify_outcome.hpp"

namespace harness {
namespace fs = std::filesystem;
namespace {

void check_submission_rules(const Problem& problem, const Source& source, CheckLog& log) {
    const Location where{display_path(source.path)};
    const std::string language = problem.languages.empty() ? "" : language_code_of(source);
    if (!language.empty() && std::ranges::count(problem.languages, language) == 0) {
        log.fail(source.name, {where, "the problem's 'languages' do not include " + language,
                               "add it there, or remove this solution"});
    }
    if (!problem.most_source_kib) return;
    std::uintmax_t bytes = fs::is_directory(source.path) ? 0 : fs::file_size(source.path);
    for (const std::string& file : files_below(source.path))
        bytes += fs::file_size(source.path / file);
    if (bytes <= *problem.most_source_kib * kib) return;
    log.fail(source.name, {where,
                           fmt::format("this solution is over the code limit of {:g} KiB",
                                       *problem.most_source_kib),
                           "shorten it, or raise limits.code"});
}

VerifiedSolution& entry_named(VerifiedProblem& result, const std::string& name) {
    return *std::ranges::find(result.solutions, name, &VerifiedSolution::name);
}

// A grader needs all of a solution's results, so such a problem is split by whole solutions.
std::vector<Run> judge_whole_solutions(const Setup& setup, const JudgingOptions& given,
                                       const Settings& settings, Sink& sink) {
    Setup share = setup;
    share.entrants.clear();
    std::vector<std::size_t> owned;
    for (std::size_t i = 0; i < setup.entrants.size(); ++i) {
        if (!settings.shard.owns(i)) continue;
        owned.push_back(i);
        share.entrants.push_back(setup.entrants[i]);
    }
    if (owned.empty()) return {};
    Settings whole = settings;
    whole.shard = {};
    JudgingOptions options = given;
    options.first_order = 0;
    options.review = [&](std::size_t entrant, const TestCase& test, const GameResult& game) {
        return given.review(owned[entrant], test, game);
    };
    std::vector<Run> runs = judge_tests(share, options, whole, sink);
    const std::size_t tests = setup.panel.problem.tests.size();
    for (Run& run : runs)
        run.order = given.first_order + owned[run.order / tests] * tests + run.order % tests;
    return runs;
}

// Plays each too-slow solution on past the limit, until one test shows that the margin holds.
void measure_slow_solutions(const Setup& setup, std::vector<Run>& runs, const Settings& settings,
                            Sink& sink, VerifiedProblem& result) {
    const Problem& problem = setup.panel.problem;
    const std::vector<TestCase> tests = draws_its_tests(problem) ? drawn_tests() : problem.tests;
    std::vector<std::pair<const Program*, std::vector<Run*>>> jobs;
    for (const Entrant& entrant : setup.entrants) {
        if (!entrant.build.program) continue;
        for (const Rule& rule : entry_named(result, entrant.source.name).expectation.rules) {
            if (rule.time_role != TimeRole::upper_bound) continue;
            std::vector<Run*> slow;
            for (Run& run : runs) {
                if (run.verdict.kind == VerdictKind::tle && run.solution == entrant.source.name &&
                    rule.covers(run.test)) {
                    slow.push_back(&run);
                }
            }
            // Later tests tend to be larger.
            std::ranges::reverse(slow);
            if (!slow.empty()) jobs.emplace_back(&*entrant.build.program, std::move(slow));
        }
    }
    const TestPlayer player(setup.panel, problem.margins.below_slow, settings, sink);
    std::mutex guard;
    for_each_job(
        setup.panel, settings, sink, "timing slow solutions", jobs.size(),
        [&](Arena& arena, std::size_t i) {
            for (Run* run : jobs[i].second) {
                const auto test = std::ranges::find(tests, run->test, &TestCase::name);
                const Usage usage =
                    player.play(arena, *jobs[i].first, test == tests.end() ? tests[0] : *test)
                        .result.usage;
                const std::lock_guard lock(guard);
                if (usage.cpu_ms > run->usage.cpu_ms) run->usage = usage;
                if (reaches_slow_margin(result, usage.cpu_ms)) return;
            }
        });
}

// It reads a "VERDICT score" line for each child of a group, and prints one.
Mark run_grader(Keeper& keeper, const Program& grader, const std::vector<std::string>& flags,
                const std::vector<Mark>& children) {
    std::string lines;
    for (const Mark& mark : children)
        lines += fmt::format("{} {}\n", name_of(mark.verdict), mark.score);
    const fs::path input = keeper.scratch() / "results";
    write_scratch_file(input, lines);
    const ToolResult ran =
        run_tool(keeper, {.launch = {.program = &grader,
                                     .arguments = flags,
                                     .limits = {.memory_kib = Limits{}.judge_memory_mib * kib}},
                          .input = input});
    std::istringstream reply(ran.out);
    std::string verdict;
    double score = 0;
    const bool parsed = static_cast<bool>(reply >> verdict >> score);
    const std::optional<VerdictKind> kind = verdict_kind_named(verdict);
    if (ran.succeeded() && parsed && kind && kind != VerdictKind::je) return {*kind, score};
    throw Error({{display_path(grader.source)},
                 "the grader " + (ran.succeeded() ? "printed " + quoted_excerpt(ran.out)
                                                  : describe_end(ran.outcome)),
                 "it must print one line such as `AC 20`, and exit with 0",
                 ran.err},
                ExitStatus::judge_error);
}

void grade_with_grader(const Source& source, const std::vector<Run>& runs, const Settings& settings,
                       Sink& sink, VerifiedProblem& result) {
    const Program grader = build_judge_programs({source}, settings, sink).front();
    Keeper keeper(settings.sandboxed());
    // Most solutions give most groups the same results.
    std::map<std::string, Mark> known;
    const CustomGrader custom = [&](const std::vector<std::string>& flags,
                                    const std::vector<Mark>& children) {
        std::string key;
        for (const std::string& flag : flags) key += flag + "\n";
        for (const Mark& mark : children)
            key += fmt::format("{} {}\n", name_of(mark.verdict), mark.score);
        if (!known.contains(key)) known[key] = run_grader(keeper, grader, flags, children);
        return known[key];
    };
    for (const std::span<const Run> own : by_solution(runs)) {
        sink.on(Progress{"grading " + own[0].solution});
        entry_named(result, own[0].solution).grade = grade_runs(result, own, custom);
    }
}

}  // namespace

std::vector<Source> enter_solutions(const Problem& problem, CheckLog& log) {
    std::vector<Source> sources;
    std::string last_reason;
    for (const Submission& submission : problem.submissions) {
        const Source& source = submission.source;
        VerifiedSolution entry{source.name, display_path(source.path), submission.folder,
                               submission.expectation};
        if (const std::optional<std::string> reason = missing_toolchain(source)) {
            entry.standing = Standing::skipped;
            log.warn(source.name, {{entry.source}, "not judged: " + *reason});
            last_reason = source.name + ": " + *reason;
        } else {
            check_submission_rules(problem, source, log);
            sources.push_back(source);
        }
        log.problem.solutions.push_back(std::move(entry));
    }
    if (!sources.empty()) return sources;
    throw Error({{display_path(problem.root)},
                 "none of this problem's solutions can be built here; " + last_reason,
                 "`spar doctor` says how to get a missing compiler"});
}

std::vector<Run> judge_solutions(const Setup& setup, JudgingOptions options,
                                 const Settings& settings, Sink& sink, VerifiedProblem& result) {
    std::mutex guard;
    options.problem = result.name;
    options.review = [&](std::size_t entrant, const TestCase& test, const GameResult& game) {
        const std::lock_guard lock(guard);
        bool forbidden = false;
        for (Rule& rule :
             entry_named(result, setup.entrants[entrant].source.name).expectation.rules) {
            if (!rule.covers(test.name)) continue;
            if (game.judge_message.find(rule.message) != std::string::npos) rule.message.clear();
            forbidden = forbidden || !rule.permitted.has(game.verdict.kind);
        }
        return forbidden;
    };
    const Problem& problem = setup.panel.problem;
    const bool custom = problem.groups && needs_custom_grader(*problem.groups);
    // A score or a grader needs every result.
    if (custom || problem.scoring) options.fail_fast = false;
    std::vector<Run> runs =
        (custom ? judge_whole_solutions : judge_tests)(setup, options, settings, sink);
    try {
        if (!interrupted()) measure_slow_solutions(setup, runs, settings, sink, result);
        if (!interrupted() && custom && problem.grader)
            grade_with_grader(*problem.grader, runs, settings, sink, result);
    } catch (const Interrupted&) {
        return runs;
    }
    return runs;
}

}  // namespace harness
