#include "problem/expectation.hpp"

#include <algorithm>
#include <map>

#include "problem/names.hpp"
#include "text/words.hpp"

namespace harness::inline problem {
namespace {

const std::map<std::string, Rule, std::less<>>& folder_rules() {
    using enum VerdictKind;
    static const std::map<std::string, Rule, std::less<>> rules{
        {"accepted", {.permitted = {ac}}},
        {"wrong_answer", {.permitted = {ac, wa}, .required = {wa}}},
        {"time_limit_exceeded", {.permitted = {ac, tle}, .required = {tle}}},
        {"idleness_limit_exceeded", {.permitted = {ac, ile}, .required = {ile}}},
        {"memory_limit_exceeded", {.permitted = {ac, mle}, .required = {mle}}},
        {"output_limit_exceeded", {.permitted = {ac, ole}, .required = {ole}}},
        {"run_time_error", {.permitted = {ac, rte}, .required = {rte}}},
        {"rejected", {.required = VerdictSet::any_failure()}},
        {"brute_force", {.permitted = {ac, tle, mle, rte}, .required = {tle, mle, rte}}},
    };
    return rules;
}

}  // namespace

VerdictSet VerdictSet::widened() const {
    VerdictSet wide = *this;
    // An endless flood crashes where output is capped, and times out where it is cut.
    if (has(VerdictKind::tle)) {
        wide.add(VerdictKind::ile);
        wide.add(VerdictKind::ole);
    }
    if (has(VerdictKind::rte)) {
        wide.add(VerdictKind::mle);
        wide.add(VerdictKind::ole);
    }
    return wide;
}

std::string VerdictSet::in_words() const {
    if (*this == any_failure()) return "a failure";
    std::vector<std::string> names;
    // Where a set is as ICPC reads it, ICPC's names say it all.
    VerdictSet shown = *this;
    if (shown == widened()) {
        if (has(VerdictKind::tle)) shown.remove({VerdictKind::ile, VerdictKind::ole});
        if (has(VerdictKind::rte)) shown.remove({VerdictKind::mle, VerdictKind::ole});
    }
    for (const VerdictKind kind : shown.kinds()) names.emplace_back(name_of(kind));
    return listed(names, "or");
}

bool Rule::covers(std::string_view test) const {
    if (members.empty()) return tests.empty() || glob_covers(tests, test);
    return test == tests || std::binary_search(members.begin(), members.end(), test);
}

std::optional<Rule> rule_of_folder(std::string_view folder) {
    const auto found = folder_rules().find(folder);
    if (found == folder_rules().end()) return std::nullopt;
    Rule rule = found->second;
    rule.time_role = implied_time_role(rule);
    return rule;
}

std::vector<std::string> verdict_folder_names() {
    std::vector<std::string> names;
    for (const auto& [name, rule] : folder_rules()) names.push_back(name);
    return names;
}

TimeRole implied_time_role(const Rule& rule) {
    const VerdictSet slow{VerdictKind::tle};
    if (rule.required.widened() == slow.widened()) return TimeRole::upper_bound;
    const bool may_time_out = rule.permitted.overlaps({VerdictKind::tle, VerdictKind::ile});
    return may_time_out ? TimeRole::none : TimeRole::lower_bound;
}

}  // namespace harness::inline problem
