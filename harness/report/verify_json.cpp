// Results are in every report. The rules that they follow from are in a shard's alone, as `plan`.
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "report/sections.hpp"
#include "report/verify_summary.hpp"

namespace harness {
namespace {

using EnumNames = std::array<std::string_view, 4>;
constexpr EnumNames standing_names{"as_expected", "unexpected", "undecided", "skipped"};
constexpr EnumNames aggregation_names{"sum", "min", "pass-fail", "graded"};
constexpr EnumNames time_role_names{"none", "lower", "upper"};

template <class Enum>
Enum enum_named(const EnumNames& names, const Json& json) {
    const auto found = std::ranges::find(names, json.get<std::string>());
    if (found == names.end()) throw std::invalid_argument(json.dump() + " is not a known name");
    return static_cast<Enum>(found - names.begin());
}

Json number_or_null(const std::optional<double>& number) { return number ? Json(*number) : Json(); }

std::optional<double> number_if_any(const Json& json) {
    if (json.is_null()) return std::nullopt;
    return json.get<double>();
}

VerdictKind verdict_from(const Json& json) {
    if (const auto kind = verdict_kind_named(json.get<std::string>())) return *kind;
    throw std::invalid_argument(json.dump() + " is not a verdict");
}

Json verdict_set_to_json(VerdictSet set) {
    Json names = Json::array();
    for (const VerdictKind kind : set.kinds()) names.push_back(name_of(kind));
    return names;
}

VerdictSet verdict_set_from_json(const Json& json) {
    VerdictSet set;
    for (const Json& name : json) set.add(verdict_from(name));
    return set;
}

Json expectation_to_json(const Expectation& expectation) {
    Json json{{"rules", Json::array()}, {"partial", expectation.partial}};
    if (expectation.overall) json["overall"] = verdict_set_to_json(*expectation.overall);
    for (const Rule& rule : expectation.rules) {
        Json one{{"tests", rule.tests},
                 {"permitted", verdict_set_to_json(rule.permitted)},
                 {"required", verdict_set_to_json(rule.required)},
                 {"message", rule.message},
                 {"time", time_role_names.at(static_cast<std::size_t>(rule.time_role))},
                 {"file", rule.origin.file},
                 {"line", rule.origin.line}};
        if (rule.score) one["score"] = {rule.score->least, rule.score->most};
        json["rules"].push_back(std::move(one));
    }
    return json;
}

Expectation expectation_from_json(const Json& json) {
    Expectation expectation{.partial = json.at("partial")};
    if (json.contains("overall")) expectation.overall = verdict_set_from_json(json["overall"]);
    for (const Json& one : json.at("rules")) {
        Rule rule{.tests = one.at("tests"),
                  .permitted = verdict_set_from_json(one.at("permitted")),
                  .required = verdict_set_from_json(one.at("required")),
                  .message = one.at("message"),
                  .time_role = enum_named<TimeRole>(time_role_names, one.at("time")),
                  .origin = {one.at("file"), one.at("line")}};
        if (one.contains("score")) rule.score = ScoreRange{one["score"].at(0), one["score"].at(1)};
        expectation.rules.push_back(std::move(rule));
    }
    return expectation;
}

Json group_to_json(const TestGroup& group) {
    Json json{{"name", valid_utf8(group.name)}, {"most", number_or_null(group.max_score)}};
    if (group.is_test) return json;
    const Grading& grading = group.grading;
    json.update({{"aggregation", aggregation_names.at(static_cast<std::size_t>(group.aggregation))},
                 {"require_pass", group.require_pass},
                 {"stop_on_reject", grading.stop_on_reject},
                 {"custom", grading.custom},
                 {"flags", grading.flags},
                 {"accept_score", grading.accept_score},
                 {"reject_score", grading.reject_score},
                 {"least", number_or_null(grading.least_score)},
                 {"children", Json::array()}});
    for (const TestGroup& child : group.children) json["children"].push_back(group_to_json(child));
    return json;
}

TestGroup group_from_json(const Json& json) {
    TestGroup group{.name = json.at("name"),
                    .is_test = !json.contains("children"),
                    .max_score = number_if_any(json.at("most"))};
    if (group.is_test) return group;
    group.aggregation = enum_named<Aggregation>(aggregation_names, json.at("aggregation"));
    json.at("require_pass").get_to(group.require_pass);
    group.grading = {json.at("stop_on_reject"),
                     json.at("custom"),
                     json.at("flags").get<std::vector<std::string>>(),
                     json.at("accept_score"),
                     json.at("reject_score"),
                     number_if_any(json.at("least"))};
    for (const Json& child : json["children"]) group.children.push_back(group_from_json(child));
    return group;
}

Json solution_to_json(const VerifiedSolution& solution, bool scoring, bool with_plan) {
    Json json{{"name", valid_utf8(solution.name)},
              {"source", valid_utf8(solution.source)},
              {"expected", valid_utf8(solution.folder)},
              {"status", standing_names.at(static_cast<std::size_t>(solution.standing))}};
    if (!solution.test.empty()) json["test"] = valid_utf8(solution.test);
    if (solution.grade) json["verdict"] = name_of(solution.grade->mark.verdict);
    if (solution.grade && scoring) {
        json["score"] = solution.grade->mark.score;
        json["groups"] = Json::array();
        for (const GroupScore& group : solution.grade->groups) {
            json["groups"].push_back({{"name", valid_utf8(group.name)},
                                      {"score", group.score},
                                      {"max_score", number_or_null(group.most)}});
        }
    }
    if (!with_plan) return json;
    json["plan"] = expectation_to_json(solution.expectation);
    if (solution.grade) {
        json["plan"].update(
            {{"test", solution.grade->mark.test}, {"fault", solution.grade->fault}});
    }
    return json;
}

VerifiedSolution solution_from_json(const Json& json) {
    VerifiedSolution solution{.name = json.at("name"),
                              .source = json.at("source"),
                              .folder = json.at("expected"),
                              .standing = enum_named<Standing>(standing_names, json.at("status")),
                              .test = json.value("test", "")};
    const Json plan = json.value("plan", Json::object());
    if (!plan.empty()) solution.expectation = expectation_from_json(plan);
    if (!json.contains("verdict")) return solution;
    Grade grade{
        .mark = {verdict_from(json["verdict"]), json.value("score", 0.0), plan.value("test", "")},
        .fault = plan.value("fault", "")};
    for (const Json& group : json.value("groups", Json::array())) {
        grade.groups.push_back(
            {group.at("name"), group.at("score"), number_if_any(group.at("max_score"))});
    }
    solution.grade = std::move(grade);
    return solution;
}

Json timing_to_json(const std::optional<SolutionTiming>& timing) {
    if (!timing) return nullptr;
    return {{"solution", valid_utf8(timing->solution)},
            {"test", valid_utf8(timing->test)},
            {"cpu_ms", std::round(timing->cpu_ms * 1000) / 1000},
            {"stopped", timing->stopped}};
}

std::optional<SolutionTiming> timing_from_json(const Json& json) {
    if (json.is_null()) return std::nullopt;
    return SolutionTiming{json.at("solution"), json.at("test"), json.at("cpu_ms"),
                          json.at("stopped")};
}

Json problem_to_json(const VerifiedProblem& problem, bool with_plan) {
    const CheckCounts& checks = problem.checks;
    Json json{{"name", valid_utf8(problem.name)},
              {"format", problem.format},
              {"ok", problem.ok},
              {"time_s", problem.time_s},
              {"memory_mib", problem.memory_mib},
              {"tests", problem.tests},
              {"all_tests", !problem.selection},
              {"scoring", problem.scoring},
              {"checked",
               {{"inputs", checks.inputs},
                {"self_tests", checks.self_tests},
                {"samples", checks.samples},
                {"probes", checks.probes}}},
              {"slowest_accepted", timing_to_json(problem.slowest_accepted)},
              {"fastest_too_slow", timing_to_json(problem.fastest_too_slow)},
              {"solutions", Json::array()}};
    for (const VerifiedSolution& solution : problem.solutions) {
        json["solutions"].push_back(solution_to_json(solution, problem.scoring, with_plan));
    }
    if (!with_plan) return json;
    json["plan"] = {{"groups", problem.groups ? group_to_json(*problem.groups) : Json()},
                    {"lower_score_is_better", problem.lower_score_is_better},
                    {"above_accepted", problem.margins.above_accepted},
                    {"below_slow", problem.margins.below_slow},
                    {"margins_stated", problem.margins.stated},
                    {"check_findings", problem.check_findings},
                    {"check_status", static_cast<int>(problem.check_status)}};
    return json;
}

VerifiedProblem problem_from_json(const Json& json) {
    const Json& checks = json.at("checked");
    VerifiedProblem problem{.name = json.at("name"),
                            .format = json.at("format"),
                            .time_s = json.at("time_s"),
                            .memory_mib = json.at("memory_mib"),
                            .tests = json.at("tests"),
                            .selection = !json.at("all_tests").get<bool>(),
                            .scoring = json.at("scoring"),
                            .checks = {checks.at("inputs"), checks.at("self_tests"),
                                       checks.at("samples"), checks.at("probes")},
                            .ok = json.at("ok"),
                            .slowest_accepted = timing_from_json(json.at("slowest_accepted")),
                            .fastest_too_slow = timing_from_json(json.at("fastest_too_slow"))};
    for (const Json& solution : json.at("solutions")) {
        problem.solutions.push_back(solution_from_json(solution));
    }
    if (!json.contains("plan")) return problem;
    const Json& plan = json["plan"];
    if (!plan.at("groups").is_null()) problem.groups = group_from_json(plan["groups"]);
    problem.lower_score_is_better = plan.at("lower_score_is_better");
    problem.margins = {.above_accepted = plan.at("above_accepted"),
                       .below_slow = plan.at("below_slow"),
                       .stated = plan.at("margins_stated")};
    problem.check_findings = plan.at("check_findings");
    problem.check_status = static_cast<ExitStatus>(plan.at("check_status").get<int>());
    return problem;
}

}  // namespace

void add_verify_json(Json& json, const Report& report) {
    const VerifySummary& summary = *report.verify;
    json["ok"] = summary.ok;
    json["strict"] = summary.strict;
    json["problems"] = Json::array();
    for (const VerifiedProblem& problem : summary.problems) {
        json["problems"].push_back(problem_to_json(problem, !report.shard.whole()));
    }
}

std::shared_ptr<const VerifySummary> verify_from_json(const Json& json) {
    VerifySummary summary{.ok = json.at("ok"), .strict = json.at("strict")};
    for (const Json& problem : json.at("problems")) {
        summary.problems.push_back(problem_from_json(problem));
    }
    return std::make_shared<VerifySummary>(std::move(summary));
}

}  // namespace harness
