// The keys that `verify` adds to a report. Results are in every report. The rules that they follow
// from are in a shard's alone, as `plan`.
#pragma once

#include <stdexcept>
#include <vector>

#include "results/report.hpp"

namespace harness::inline results {

void list_verdicts(auto& io, const char* key, VerdictSet& set) {
    std::vector<VerdictKind> kinds = io.reading ? std::vector<VerdictKind>() : set.kinds();
    io.required(key, kinds);
    if (!io.reading) return;
    set = {};
    for (const VerdictKind kind : kinds) set.add(kind);
}

void list_fields(auto& io, Rule& rule) {
    io.required("tests", rule.tests);
    list_verdicts(io, "permitted", rule.permitted);
    list_verdicts(io, "required", rule.required);
    io.required("message", rule.message);
    io.required("time", rule.time_role);
    io.required("file", rule.origin.file);
    io.required("line", rule.origin.line);
    io.unless("members", rule.members);
    if (io.has_value("grade", rule.grade)) list_verdicts(io, "grade", *rule.grade);
    std::vector<double> ends;
    if (rule.score) ends = {rule.score->least, rule.score->most};
    io.unless("score", ends);
    if (io.reading && !ends.empty()) rule.score = {ends.front(), ends.back()};
}

void list_fields(auto& io, TestGroup& group) {
    io.required("name", group.name);
    io.always("most", group.max_score);
    if (!io.has("children", !group.is_test)) {
        if (io.reading) group.is_test = true;
        return;
    }
    io.required("aggregation", group.aggregation);
    io.required("require_pass", group.require_pass);
    io.required("stop_on_reject", group.grading.stop_on_reject);
    io.required("custom", group.grading.custom);
    io.required("flags", group.grading.flags);
    io.required("accept_score", group.grading.accept_score);
    io.required("reject_score", group.grading.reject_score);
    io.always("least", group.grading.least_score);
    io.required("children", group.children);
}

void list_fields(auto& io, Scoring& scoring) {
    io.always("groups", scoring.groups);
    io.required("lower_score_is_better", scoring.lower_is_better);
    io.always("strict_scores", scoring.strict);
}

void list_fields(auto& io, GroupScore& group) {
    io.required("name", group.name);
    io.required("score", group.score);
    io.always("max_score", group.most);
    io.always("verdict", group.verdict);
}

void list_fields(auto& io, TimeAdvice& advice) {
    io.required("least_s", advice.least_s);
    io.always("most_s", advice.most_s);
    io.always("suggested_s", advice.suggested_s);
}

void list_fields(auto& io, SolutionTiming& timing) {
    io.required("solution", timing.solution);
    io.required("test", timing.test);
    io.required("cpu_ms", timing.cpu_ms);
    io.required("stopped", timing.stopped);
}

void list_fields(auto& io, CheckCounts& checks) {
    io.required("inputs", checks.inputs);
    io.required("self_tests", checks.self_tests);
    io.required("samples", checks.samples);
    io.required("probes", checks.probes);
}

void list_solution(auto& io, VerifiedSolution& solution, bool scored, Shard shard) {
    io.required("name", solution.name);
    io.required("source", solution.source);
    io.required("expected", solution.folder);
    io.required("status", solution.standing);
    io.unless("test", solution.test);
    if (io.has_value("verdict", solution.grade))
        io.required("verdict", solution.grade->mark.verdict);
    if (solution.grade && scored) {
        io.always("score", solution.grade->mark.score);
        io.always("groups", solution.grade->groups);
    }
    if (!io.has("plan", !shard.whole())) return;
    io.object("plan", [&](auto& plan) {
        Expectation& expected = solution.expectation;
        plan.required("rules", expected.rules);
        plan.required("partial", expected.partial);
        plan.unless("messages_seen", solution.messages_seen);
        if (plan.has_value("overall", expected.overall))
            list_verdicts(plan, "overall", *expected.overall);
        if (!solution.grade) return;
        plan.always("test", solution.grade->mark.test);
        plan.always("fault", solution.grade->fault);
    });
}

void list_problem(auto& io, VerifiedProblem& problem, Shard shard) {
    io.required("name", problem.name);
    io.required("format", problem.format);
    io.required("ok", problem.ok);
    io.required("time_s", problem.time_s);
    io.required("memory_mib", problem.memory_mib);
    io.required("tests", problem.tests);
    io.required("all_tests", problem.all_tests);
    io.always("all_solutions", problem.all_solutions);
    io.required("scoring", problem.scoring.scored);
    io.required("checked", problem.checks);
    io.always("slowest_accepted", problem.slowest_accepted);
    io.always("fastest_too_slow", problem.fastest_too_slow);
    io.always("time_advice", problem.advice);
    io.objects("solutions", problem.solutions, [&](auto& one, VerifiedSolution& solution) {
        list_solution(one, solution, problem.scoring.scored, shard);
    });
    if (!io.has("plan", !shard.whole())) return;
    io.object("plan", [&](auto& plan) {
        // What a report without "strict_scores" means.
        if (plan.reading)
            problem.scoring.strict = problem.scoring.scored && problem.format == "icpc";
        list_fields(plan, problem.scoring);
        plan.required("above_accepted", problem.margins.above_accepted);
        plan.required("below_slow", problem.margins.below_slow);
        plan.always("resolution_s", problem.margins.resolution_s);
        plan.required("margins_stated", problem.margins.stated);
        plan.required("check_findings", problem.check_findings);
        plan.required("check_status", problem.check_status);
    });
}

void list_summary(auto& io, VerifySummary& summary, Report& report) {
    io.required("ok", summary.ok);
    io.required("strict", summary.strict);
    io.objects("problems", summary.problems, [&](auto& one, VerifiedProblem& problem) {
        list_problem(one, problem, report.shard);
    });
}

}  // namespace harness::inline results
