// Expectations that setters write in a solution's comments, for DOMjudge and for testdata_tools.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "problem/annotations.hpp"
#include "problem/icpc/icpc.hpp"
#include "problem/names.hpp"
#include "text/words.hpp"

namespace harness::icpc {
namespace {

// Those at its start, as far as they are verdicts.
std::vector<VerdictKind> verdicts_named_in(std::string text) {
    using enum VerdictKind;
    static const std::map<std::string, VerdictKind> names{{"ac", ac},
                                                          {"accepted", ac},
                                                          {"correct", ac},
                                                          {"wa", wa},
                                                          {"wrong_answer", wa},
                                                          {"no_output", wa},
                                                          {"tle", tle},
                                                          {"timelimit", tle},
                                                          {"time_limit_exceeded", tle},
                                                          {"rte", rte},
                                                          {"run_error", rte},
                                                          {"run_time_error", rte},
                                                          {"memory_limit", rte},
                                                          {"output_limit", rte},
                                                          {"presentation_error", wa}};
    std::ranges::replace(text, ',', ' ');
    std::ranges::replace(text, '-', '_');
    std::vector<VerdictKind> kinds;
    for (const std::string& word : words_of(lowercase(text))) {
        if (!names.contains(word)) break;
        kinds.push_back(names.at(word));
    }
    return kinds;
}

std::vector<std::string> secret_groups_of(const Problem& problem) {
    std::vector<std::string> names;
    if (!problem.scoring.groups) return names;
    for (const TestGroup& top : problem.scoring.groups->children) {
        for (const TestGroup& group : top.children) {
            if (top.name == "secret" && !group.is_test) names.push_back(group.name);
        }
    }
    return names;
}

}  // namespace

std::optional<VerdictSet> expected_results_of(const Source& source) {
    for (const char* mark : {"@EXPECTED_RESULTS@:", "@EXPECTED_SCORE@:"}) {
        for (const Setting& found : annotations_in(source.path, mark)) {
            VerdictSet set;
            for (const VerdictKind kind : verdicts_named_in(found.scalar)) set.add(kind);
            if (set != VerdictSet{}) return set.widened();
        }
    }
    return std::nullopt;
}

void add_expected_grades(Problem& problem, Submission& submission) {
    const std::vector<Setting> found = annotations_in(submission.source.path, "@EXPECTED_GRADES@");
    if (found.empty() || submission.folder == "accepted") return;
    const std::vector<VerdictKind> grades = verdicts_named_in(found[0].scalar);
    std::vector<std::string> groups = secret_groups_of(problem);
    if (groups.empty()) return;
    if (grades.size() != groups.size()) {
        problem.rules.warnings.push_back(found[0].complaint(
            fmt::format("@EXPECTED_GRADES@ has {} for {}, and is not checked",
                        counted(grades.size(), "grade"), counted(groups.size(), "group")),
            "give AC, WA, TLE or RTE for each group in data/secret/"));
        return;
    }
    std::ranges::sort(groups, natural_less);
    for (std::size_t i = 0; i < groups.size(); ++i) {
        submission.expectation.rules.push_back({.tests = groups[i],
                                                .origin = found[0].where,
                                                .grade = VerdictSet{grades[i]}.widened()});
    }
}

}  // namespace harness::icpc
