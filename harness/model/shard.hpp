// One machine's share of a job: --shard I/N.
#pragma once

#include <cstdint>

namespace harness {

struct Shard {
    std::uint64_t index = 1;  // 1..count
    std::uint64_t count = 1;

    bool owns(std::uint64_t item) const { return item % count == index - 1; }
    bool whole() const { return count == 1; }
};

}  // namespace harness
