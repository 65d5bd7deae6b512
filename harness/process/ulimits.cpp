#include "process/ulimits.hpp"

#include <sys/resource.h>

#include <cmath>
#include <csignal>
#include <cstdint>

namespace harness::inline process {
namespace {

bool is_under(int resource, rlim_t needed) {
    rlimit limit{};
    return getrlimit(resource, &limit) == 0 && limit.rlim_max < needed;
}

// A vector that doubles holds both copies, and code and libraries come on top.
rlim_t addresses_needed(const Allowance& due) {
    constexpr std::int64_t beside_data = 64 * mib;
    return due.reserves_addresses ? RLIM_INFINITY : 3 * due.limits.memory_kib * kib + beside_data;
}

}  // namespace

Allowance allowance_of(const Program& program, const ProcessLimits& limits) {
    return {limits, program.runtime, program.sanitized || !program.service_threads.empty()};
}

char ulimit_behind(const Outcome& outcome, const Allowance& due) {
    const bool died = !outcome.stopped && (outcome.signal != 0 || outcome.exit_code != 0);
    if (!died || outcome.over_cpu || outcome.over_memory) return 0;
    const bool native = due.runtime == Runtime::native;
    // Other runtimes turn a refusal of the kernel's into an exception.
    const bool threw = !native && outcome.exit_code != 0;

    const bool may_be_stack = native ? outcome.over_stack : outcome.signal == SIGSEGV;
    if (may_be_stack && is_under(RLIMIT_STACK, due.limits.memory_kib * kib)) return 's';
    const auto cpu_s = static_cast<rlim_t>(std::llround(outcome.usage.cpu_ms / 1000));
    if (outcome.signal == SIGKILL && is_under(RLIMIT_CPU, cpu_s + 1)) return 't';
    if ((outcome.signal == SIGXFSZ || threw) && is_under(RLIMIT_FSIZE, due.limits.file_bytes))
        return 'f';
    if (is_under(RLIMIT_AS, addresses_needed(due))) return 'v';
    if (is_under(RLIMIT_DATA, addresses_needed(due))) return 'd';
    return 0;
}

}  // namespace harness::inline process
