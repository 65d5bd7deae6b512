#include "model/verdict.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace harness::inline model {
namespace {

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
    {Reason::ulimit, "ulimit", VerdictKind::je},
});

const ReasonRow& row_of(Reason reason) {
    return *std::ranges::find(reason_rows, reason, &ReasonRow::reason);
}

}  // namespace

Verdict verdict_for(Reason reason, std::string message) {
    return {.kind = row_of(reason).kind, .reason = reason, .message = std::move(message)};
}

std::string_view in_words(VerdictKind kind) {
    constexpr std::array words{"accepted",
                               "wrong answer",
                               "time limit exceeded",
                               "idleness limit exceeded",
                               "memory limit exceeded",
                               "output limit exceeded",
                               "run-time error",
                               "compile error",
                               "judge error"};
    return words.at(static_cast<std::size_t>(kind));
}

std::vector<std::string_view> names_of(Reason) {
    std::vector<std::string_view> names(reason_rows.size());
    for (const ReasonRow& row : reason_rows)
        names.at(static_cast<std::size_t>(row.reason)) = row.name;
    return names;
}

ExitStatus exit_status_of(VerdictKind kind) {
    if (kind == VerdictKind::ac) return ExitStatus::ok;
    return kind == VerdictKind::je ? ExitStatus::judge_error : ExitStatus::solution_failed;
}

}  // namespace harness::inline model
