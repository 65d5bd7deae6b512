// What a command found. Every reporter, and `merge`, works from these values alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/diagnostic.hpp"
#include "model/limits.hpp"
#include "model/outcome.hpp"
#include "model/ruling.hpp"
#include "model/shard.hpp"
#include "model/verdict.hpp"

namespace harness {

struct Run {
    std::string problem;  // set by verify, which may judge several
    std::string solution;
    std::string test;
    Verdict verdict;
    Usage usage;
    std::size_t queries = 0;
    std::optional<Mismatch> mismatch;
    bool borderline = false;  // rerun alone, being within 10% of the time limit
    std::string transcript;   // its path; empty when none was kept
    std::string repeat;       // the command that plays it again
    std::size_t order = 0;    // its place in the whole job, whatever the shard
    bool expected = false;    // a failure that the problem expects of this solution
    std::string source;       // the solution's path, where `solution` is only a name

    bool failed() const { return !verdict.accepted() && !expected; }
};

// Something wrong that is not one run's verdict: an invalid test, a judge that accepts garbage,
// a wrong solution that passed.
struct Finding {
    bool fails = true;  // else it is a warning
    std::string problem;
    std::string subject;  // what was checked, in a few words: "wrong_answer/a.cpp", "probe: empty"
    Diagnostic diagnostic;
};

// Each command's own part is defined beside its JSON and its terminal form.
struct SearchSummary;
struct ReplaySummary;
struct VerifySummary;

struct Report {
    std::string command;
    std::string problem;
    VerdictKind verdict = VerdictKind::ac;
    ExitStatus status = ExitStatus::ok;
    std::uint64_t seed = 0;
    bool drawn = false;  // `run` drew its cases from the seed
    Shard shard;
    std::string fingerprint;
    Limits limits;
    bool fail_fast = false;  // each solution was stopped at its first failure
    bool interrupted = false;
    std::vector<Run> runs;
    std::vector<Finding> findings;

    std::shared_ptr<const SearchSummary> search;
    std::shared_ptr<const ReplaySummary> replay;
    std::shared_ptr<const VerifySummary> verify;
};

// Sets `verdict` to the first failure among the runs and `status` to match: an interruption
// outranks a judge error anywhere, which outranks the rest.
void conclude(Report& report);

// Consecutive runs of one problem, or of one of its solutions.
std::vector<std::span<const Run>> by_problem(std::span<const Run> runs);
std::vector<std::span<const Run>> by_solution(std::span<const Run> runs);

// What a solution's runs, of which there must be some, come to.
struct Tally {
    const Run* deciding = nullptr;  // the first that was not accepted, else the first
    std::size_t accepted = 0;
    Usage worst;
};
Tally tally(std::span<const Run> runs);

}  // namespace harness
