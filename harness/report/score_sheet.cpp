#include "report/score_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/score_wording.hpp"

namespace harness::inline report {
namespace {

std::vector<GroupScore> innermost_groups(const std::vector<GroupScore>& groups) {
    std::vector<GroupScore> shown;
    for (const GroupScore& group : groups) {
        const bool has_inner = std::ranges::any_of(groups, [&](const GroupScore& other) {
            return other.name.starts_with(group.name + "/");
        });
        if (!has_inner && group.most != 0) shown.push_back(group);
    }
    return shown;
}

std::vector<SolutionScore> verified_scores(const VerifySummary& summary, const std::string& name) {
    std::vector<SolutionScore> sheet;
    const auto problem = std::ranges::find(summary.problems, name, &VerifiedProblem::name);
    if (problem == summary.problems.end() || !problem->scoring.scored) return sheet;
    for (const VerifiedSolution& one : problem->solutions) {
        if (one.grade) sheet.push_back({one.name, one.grade->mark.score, {}, one.grade->groups});
    }
    return sheet;
}

}  // namespace

std::vector<SolutionScore> score_sheet(const Report& report, std::span<const Run> runs) {
    std::vector<SolutionScore> sheet;
    if (report.scores) sheet = report.scores->solutions;
    if (report.verify()) sheet = verified_scores(*report.verify(), runs.front().problem);
    for (SolutionScore& one : sheet) one.groups = innermost_groups(one.groups);
    return sheet;
}

std::string test_score_in_words(const Verdict& verdict) {
    if (!verdict.score) return "";
    return verdict.score_is_fraction ? fmt::format("{:.4g}%", 100 * *verdict.score)
                                     : score_text(*verdict.score);
}

}  // namespace harness::inline report
