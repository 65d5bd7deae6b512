// What a problem expects of one of its own solutions.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/diagnostic.hpp"
#include "model/verdict.hpp"

namespace harness::inline problem {

class VerdictSet {
public:
    VerdictSet() = default;
    VerdictSet(std::initializer_list<VerdictKind> kinds) {
        for (const VerdictKind kind : kinds) add(kind);
    }
    // Every verdict that a solution which compiles can earn.
    static VerdictSet any() {
        VerdictSet all = any_failure();
        all.add(VerdictKind::ac);
        return all;
    }
    static VerdictSet any_failure() {
        using enum VerdictKind;
        return {wa, tle, ile, mle, ole, rte};
    }

    void add(VerdictKind kind) { bits_ |= 1U << static_cast<unsigned>(kind); }
    void remove(VerdictSet other) { bits_ &= ~other.bits_; }
    bool has(VerdictKind kind) const { return (bits_ >> static_cast<unsigned>(kind) & 1U) != 0; }
    bool overlaps(VerdictSet other) const { return (bits_ & other.bits_) != 0; }
    std::vector<VerdictKind> kinds() const {
        std::vector<VerdictKind> found;
        for (unsigned i = 0; bits_ >> i != 0; ++i) {
            if (has(static_cast<VerdictKind>(i))) found.push_back(static_cast<VerdictKind>(i));
        }
        return found;
    }
    // As ICPC reads it: ILE counts as TLE, and MLE and OLE as RTE.
    VerdictSet widened() const;
    std::string in_words() const;  // "AC or WA"

    bool operator==(const VerdictSet&) const = default;

private:
    unsigned bits_ = 0;
};

struct ScoreRange {
    double least = 0;
    double most = 0;
};

// How a solution's running time bears on the time limit.
enum class TimeRole : std::uint8_t { none, lower_bound, upper_bound };
constexpr auto names_of(TimeRole) { return std::array{"none", "lower", "upper"}; }

struct Rule {
    std::string tests;                         // a glob over tests and groups; empty: all
    VerdictSet permitted = VerdictSet::any();  // on every one of those tests
    VerdictSet required = VerdictSet::any();   // on at least one
    std::optional<ScoreRange> score;
    std::string message;  // part of the judge's message on at least one
    TimeRole time_role = TimeRole::none;
    Location origin;
    // Sorted. Where a group's tests are not named after it, `tests` is its name and these are they.
    std::vector<std::string> members;
    std::optional<VerdictSet> grade;  // the verdict of the group that `tests` names

    bool covers(std::string_view test) const;
};

struct Expectation {
    std::vector<Rule> rules;            // all must hold
    std::optional<VerdictSet> overall;  // legacy ICPC: the verdict that grading gives
    bool partial = false;               // ... and short of the best score
};

// The rule that a folder such as wrong_answer stands for, in spar's own verdicts.
std::optional<Rule> rule_of_folder(std::string_view folder);
std::vector<std::string> verdict_folder_names();

// What a rule's verdicts imply, where the package does not say.
TimeRole implied_time_role(const Rule& rule);

// How a time limit relates to the problem's solutions.
struct TimeMargins {
    double above_accepted = 2;  // the limit is at least this many times the slowest right one
    double below_slow = 1.5;    // a too-slow solution takes at least this many times the limit
    double resolution_s = 1;    // a derived limit is a multiple of this
    bool stated = false;        // by the format, so that verify warns when they do not hold
};

}  // namespace harness::inline problem
