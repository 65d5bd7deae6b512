// What a game allows each side.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace harness::inline model {

inline constexpr std::int64_t kib = 1024;
inline constexpr std::int64_t mib = kib * kib;

struct Limits {
    double time_s = 2;
    std::int64_t memory_mib = 256;
    double output_mib = 64;
    std::optional<double> given_wall_s;
    std::optional<double> given_judge_time_s;
    std::int64_t judge_memory_mib = 2048;

    double wall_s() const { return given_wall_s.value_or(2 * time_s + 1); }
    double judge_time_s() const { return given_judge_time_s.value_or(std::max(10.0, 5 * time_s)); }
    std::int64_t output_bytes() const { return static_cast<std::int64_t>(output_mib * mib); }
};

// What a keeper enforces on one process tree. Zero is no limit.
struct ProcessLimits {
    double cpu_s = 0;
    std::int64_t memory_kib = 0;  // also the stack's size
    std::int64_t file_bytes = 0;
};

}  // namespace harness::inline model
