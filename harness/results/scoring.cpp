#include "results/scoring.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace harness::inline results {
namespace {

VerdictKind as_icpc_verdict(VerdictKind kind) {
    using enum VerdictKind;
    return kind == ile ? tle : kind == mle || kind == ole ? rte : kind;
}

bool is_failure_mark(const Mark& mark) { return mark.verdict != VerdictKind::ac; }

Mark first_failure_among(const std::vector<Mark>& marks) {
    const auto found = std::ranges::find_if(marks, is_failure_mark);
    return found == marks.end() ? Mark{} : *found;
}

Mark worst_failure_among(const std::vector<Mark>& marks) {
    using enum VerdictKind;
    for (const VerdictKind kind : {je, ce, rte, tle, wa}) {
        const auto found = std::ranges::find(marks, kind, &Mark::verdict);
        if (found != marks.end()) return *found;
    }
    return {};
}

double combined_score(const std::vector<Mark>& marks, std::string_view how) {
    if (marks.empty()) return 0;
    if (how == "min") return std::ranges::min(marks, {}, &Mark::score).score;
    if (how == "max") return std::ranges::max(marks, {}, &Mark::score).score;
    double sum = 0;
    for (const Mark& mark : marks) sum += mark.score;
    return how == "avg" ? sum / marks.size() : sum;
}

// Of each kind of flag, the last one wins.
Mark default_grader(const std::vector<std::string>& flags, std::vector<Mark> marks) {
    std::string scores = "sum";
    std::string verdicts = "worst_error";
    for (const std::string& flag : flags) {
        if (flag == "sum" || flag == "avg" || flag == "min" || flag == "max") scores = flag;
        if (flag.ends_with("_error") || flag == "no_errors" || flag == "always_accept") {
            verdicts = flag;
        }
    }
    const bool any_will_do = std::ranges::count(flags, "accept_if_any_accepted") > 0 &&
                             !std::ranges::all_of(marks, is_failure_mark);
    Mark mark;
    if (verdicts != "always_accept" && !any_will_do) {
        mark = verdicts == "first_error" ? first_failure_among(marks) : worst_failure_among(marks);
    }
    mark.score = combined_score(marks, scores);
    return mark;
}

class GroupGrader {
public:
    GroupGrader(const std::map<std::string, TestScore>& results, bool strict,
                const CustomGrader& custom)
        : results_(results), strict_(strict), custom_(custom) {}

    Grade grade(const TestGroup& root) {
        grade_.mark = mark_group(root).value_or(Mark{});
        return std::move(grade_);
    }

private:
    void fault(std::string words) {
        if (grade_.fault.empty()) grade_.fault = std::move(words);
    }

    static Mark graded_test(const TestGroup& test, const TestScore& result,
                            const Grading& grading) {
        if (result.verdict != VerdictKind::ac) {
            return {as_icpc_verdict(result.verdict), grading.reject_score, test.name};
        }
        const double scale = result.is_fraction ? grading.accept_score : 1;
        return {.score = result.score ? *result.score * scale : grading.accept_score};
    }

    Mark aggregated_test(const TestGroup& test, const TestScore& result, const TestGroup& group) {
        if (result.verdict != VerdictKind::ac) return {result.verdict, 0, test.name};
        const double most = test.max_score.value_or(0);
        const double score = !result.score ? most : *result.score * (result.is_fraction ? most : 1);
        if (!strict_) return {.score = score};
        if (group.name == "sample") return {};
        if (group.aggregation == Aggregation::pass_fail) {
            if (result.score) fault("the judge scored " + test.name + ", in a pass-fail group");
        } else if (!test.max_score && (!result.score || result.is_fraction)) {
            fault("the judge wrote no score.txt for " + test.name + ", which has no maximum");
        } else if (!score_within(score, 0, test.max_score.value_or(INFINITY))) {
            fault(fmt::format("the judge gave {} a score of {:g}, but its maximum is {:g}",
                              test.name, score, test.max_score.value_or(INFINITY)));
        }
        return {.score = score};
    }

    std::optional<Mark> mark_child(const TestGroup& child, const TestGroup& group) {
        if (!child.is_test) return mark_group(child);
        const auto result = results_.find(child.name);
        if (result == results_.end()) return std::nullopt;
        return group.aggregation == Aggregation::graded
                   ? graded_test(child, result->second, group.grading)
                   : aggregated_test(child, result->second, group);
    }

    std::vector<Mark> mark_children(const TestGroup& group) {
        const bool graded = group.aggregation == Aggregation::graded;
        const bool ignores_sample = graded && !group.grading.custom && group.name.empty() &&
                                    std::ranges::count(group.grading.flags, "ignore_sample") > 0;
        std::vector<Mark> marks;
        for (const TestGroup& child : group.children) {
            const std::optional<Mark> mark = mark_child(child, group);
            if (!mark) continue;
            if (ignores_sample) marks.clear();
            marks.push_back(*mark);
            if (graded && group.grading.stop_on_reject && is_failure_mark(*mark)) break;
        }
        return marks;
    }

    Mark graded_group(const TestGroup& group, const std::vector<Mark>& marks) const {
        const Mark worst = worst_failure_among(marks);
        if (worst.verdict == VerdictKind::je || worst.verdict == VerdictKind::ce) return worst;
        if (!group.grading.custom) return default_grader(group.grading.flags, marks);
        Mark mark = custom_(group.grading.flags, marks);
        const auto cause = std::ranges::find(marks, mark.verdict, &Mark::verdict);
        if (cause != marks.end()) mark.test = cause->test;
        return mark;
    }

    bool is_barred(const TestGroup& group) const {
        return std::ranges::any_of(group.require_pass,
                                   [&](const std::string& name) { return failed_.contains(name); });
    }

    Mark aggregated_group(const TestGroup& group, const std::vector<Mark>& marks) {
        Mark mark = first_failure_among(marks);
        const bool barred = is_barred(group);
        if (barred || is_failure_mark(mark)) failed_.insert(group.name);
        mark.score = combined_score(marks, group.aggregation == Aggregation::min ? "min" : "sum");
        if (group.aggregation == Aggregation::product && group.max_score > 0) {
            mark.score = *group.max_score;
            for (const Mark& one : marks) mark.score *= one.score / *group.max_score;
        }
        if (group.aggregation == Aggregation::pass_fail) {
            if (strict_) mark.score = group.max_score.value_or(0);
            const auto has_failed = [&](const TestGroup& one) {
                return failed_.contains(one.name);
            };
            if (is_failure_mark(mark) || std::ranges::any_of(group.children, has_failed))
                mark.score = 0;
        }
        if (barred) mark.score = 0;
        return mark;
    }

    std::optional<Mark> mark_group(const TestGroup& group) {
        const std::vector<Mark> marks = mark_children(group);
        // A barred group's tests may have been skipped.
        if (marks.empty() && !is_barred(group)) return std::nullopt;
        const Mark mark = group.aggregation == Aggregation::graded ? graded_group(group, marks)
                                                                   : aggregated_group(group, marks);
        const double least = group.grading.least_score.value_or(-INFINITY);
        const double most = group.max_score.value_or(INFINITY);
        if (strict_ && !is_failure_mark(mark) && !score_within(mark.score, least, most)) {
            fault(fmt::format("{} scores {:g}, outside its range of {:g} to {:g}",
                              group.name.empty() ? "the whole" : group.name, mark.score,
                              group.aggregation == Aggregation::graded ? least : 0, most));
        }
        if (!group.name.empty())
            grade_.groups.push_back({group.name, mark.score, group.max_score, mark.verdict});
        return mark;
    }

    const std::map<std::string, TestScore>& results_;
    bool strict_;
    const CustomGrader& custom_;
    std::set<std::string> failed_;
    Grade grade_;
};

bool is_failed_under(const TestGroup& group, const std::vector<std::string>& failed) {
    if (group.is_test) return std::ranges::count(failed, group.name) > 0;
    return std::ranges::any_of(
        group.children, [&](const TestGroup& child) { return is_failed_under(child, failed); });
}

// Follows the failures through the groups in judging order.
class LostGroups {
public:
    LostGroups(const std::vector<std::string>& failed, const std::string& test)
        : failed_(failed), test_(test) {}

    // Whether the test counts for something in `group`.
    bool counts_in(const TestGroup& group) {
        if (group.is_test) return group.name == test_;
        const bool barred = std::ranges::any_of(
            group.require_pass, [&](const std::string& name) { return unpassed_.contains(name); });
        const bool has_failure = is_failed_under(group, failed_);
        if (barred || has_failure) unpassed_.insert(group.name);
        const bool graded = group.aggregation == Aggregation::graded;
        bool lost = barred || (has_failure && !graded && group.aggregation != Aggregation::sum);
        bool counts = false;
        for (const TestGroup& child : group.children) {
            if (counts_in(child) && !lost) counts = true;
            // A failed test need not fail the group around it.
            if (graded && group.grading.stop_on_reject && child.is_test)
                lost = lost || is_failed_under(child, failed_);
        }
        return counts;
    }

private:
    const std::vector<std::string>& failed_;
    const std::string& test_;
    std::set<std::string> unpassed_;
};

}  // namespace

Grade grade_results(const TestGroup& root, const std::map<std::string, TestScore>& results,
                    bool strict, const CustomGrader& custom) {
    return GroupGrader(results, strict, custom).grade(root);
}

bool is_lost_anyway(const TestGroup& root, const std::vector<std::string>& failed,
                    const std::string& test) {
    return LostGroups({}, test).counts_in(root) && !LostGroups(failed, test).counts_in(root);
}

bool needs_custom_grader(const TestGroup& group) {
    return group.grading.custom || std::ranges::any_of(group.children, needs_custom_grader);
}

bool score_within(double score, double least, double most) {
    const double slack = 1e-9 * std::max(1.0, std::abs(score));
    return score >= least - slack && score <= most + slack;
}

}  // namespace harness::inline results
