// What a command found. Every reporter, and `merge`, works from these values alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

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
    Shard shard;
    std::string fingerprint;
    Limits limits;
    bool interrupted = false;
    std::vector<Run> runs;

    std::shared_ptr<const SearchSummary> search;
    std::shared_ptr<const ReplaySummary> replay;
    std::shared_ptr<const VerifySummary> verify;
};

}  // namespace harness
