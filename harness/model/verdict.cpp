#include "model/verdict.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace harness {
namespace {

struct KindRow {
    VerdictKind kind;
    std::string_view name;
    std::string_view words;
};

constexpr auto kind_rows = std::to_array<KindRow>({
    {VerdictKind::ac, "AC", "accepted"},
    {VerdictKind::wa, "WA", "wrong answer"},
    {VerdictKind::tle, "TLE", "time limit exceeded"},
    {VerdictKind::ile, "ILE", "idleness limit exceeded"},
    {VerdictKind::mle, "MLE", "memory limit exceeded"},
    {VerdictKind::ole, "OLE", "output limit exceeded"},
    {VerdictKind::rte, "RTE", "run-time error"},
    {VerdictKind::ce, "CE", "compile error"},
    {VerdictKind::je, "JE", "judge error"},
});

struct ReasonRow {
    Reason reason;
    std::string_view name;
    VerdictKind kind;
};

constexpr auto reason_rows = std::to_array<ReasonRow>({
    {Reason::accepted, "accepted", VerdictKind::ac},
    {Reason::rejected, "rejected", VerdictKind::wa},
    {Reason::presentation, "presentation", VerdictKind::wa},
    {Reason::early_exit, "early_exit", VerdictKind::wa},
    {Reason::diverged, "diverged", VerdictKind::wa},
    {Reason::cpu_time, "cpu_time", VerdictKind::tle},
    {Reason::unflushed, "unflushed", VerdictKind::ile},
    {Reason::deadlock, "deadlock", VerdictKind::ile},
    {Reason::wall_clock, "wall_clock", VerdictKind::ile},
    {Reason::memory, "memory", VerdictKind::mle},
    {Reason::stack, "stack", VerdictKind::mle},
    {Reason::output, "output", VerdictKind::ole},
    {Reason::signal, "signal", VerdictKind::rte},
    {Reason::exit_code, "exit_code", VerdictKind::rte},
    {Reason::processes, "processes", VerdictKind::rte},
    {Reason::compile, "compile", VerdictKind::ce},
    {Reason::judge_crashed, "judge_crashed", VerdictKind::je},
    {Reason::judge_protocol, "judge_protocol", VerdictKind::je},
    {Reason::judge_failed, "judge_failed", VerdictKind::je},
    {Reason::judge_limit, "judge_limit", VerdictKind::je},
    {Reason::judge_unflushed, "judge_unflushed", VerdictKind::je},
    {Reason::judge_compile, "judge_compile", VerdictKind::je},
    {Reason::generator, "generator", VerdictKind::je},
    {Reason::reference, "reference", VerdictKind::je},
    {Reason::validator, "validator", VerdictKind::je},
    {Reason::invalid_test, "invalid_test", VerdictKind::je},
    {Reason::no_cases, "no_cases", VerdictKind::je},
});

const KindRow& row_of(VerdictKind kind) {
    return *std::ranges::find(kind_rows, kind, &KindRow::kind);
}

const ReasonRow& row_of(Reason reason) {
    return *std::ranges::find(reason_rows, reason, &ReasonRow::reason);
}

}  // namespace

Verdict verdict_for(Reason reason, std::string message) {
    return {.kind = row_of(reason).kind, .reason = reason, .message = std::move(message)};
}

std::string_view name_of(VerdictKind kind) { return row_of(kind).name; }
std::string_view in_words(VerdictKind kind) { return row_of(kind).words; }
std::string_view name_of(Reason reason) { return row_of(reason).name; }

std::optional<VerdictKind> verdict_kind_named(std::string_view name) {
    const auto* row = std::ranges::find(kind_rows, name, &KindRow::name);
    return row == kind_rows.end() ? std::nullopt : std::optional(row->kind);
}

std::optional<Reason> reason_named(std::string_view name) {
    const auto* row = std::ranges::find(reason_rows, name, &ReasonRow::name);
    return row == reason_rows.end() ? std::nullopt : std::optional(row->reason);
}

ExitStatus exit_status_of(VerdictKind kind) {
    if (kind == VerdictKind::ac) return ExitStatus::ok;
    return kind == VerdictKind::je ? ExitStatus::judge_error : ExitStatus::solution_failed;
}

}  // namespace harness
