// The Landlock interface, spelled out because distributions' headers are older than their kernels.
#pragma once

#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>

namespace harness::landlock {

inline constexpr std::uint64_t execute = 1U << 0U;
inline constexpr std::uint64_t write_file = 1U << 1U;
inline constexpr std::uint64_t read_file = 1U << 2U;
inline constexpr std::uint64_t read_folder = 1U << 3U;
inline constexpr std::uint64_t make_device = (1U << 6U) | (1U << 11U);
inline constexpr std::uint64_t first_rights = (1U << 13U) - 1;
inline constexpr std::uint64_t refer = 1U << 13U;     // ABI 2
inline constexpr std::uint64_t truncate = 1U << 14U;  // ABI 3

inline constexpr int scopes_abi = 6;
inline constexpr std::uint64_t sockets_and_signals_scope = 3;

struct RulesetAttributes {
    std::uint64_t files = 0;
    std::uint64_t network = 0;
    std::uint64_t scopes = 0;
};

inline constexpr int path_rule = 1;
struct [[gnu::packed]] PathRule {
    std::uint64_t rights = 0;
    std::int32_t fd = -1;
};

// 0 where there is no Landlock.
inline int abi() {
    constexpr unsigned ask_version = 1;
    static const long version = syscall(SYS_landlock_create_ruleset, nullptr, 0, ask_version);
    return static_cast<int>(std::max(version, 0L));
}

}  // namespace harness::landlock
