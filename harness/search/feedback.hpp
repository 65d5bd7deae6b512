// What a game tells a guided search, beside its result.
#pragma once

#include <cstdint>
#include <vector>

namespace harness::inline search {

// Something that can be pushed further, such as a block's count. Higher is always further.
struct Signal {
    std::uint64_t id = 0;
    std::uint64_t value = 0;
    std::int32_t comparison = -1;  // the operands behind it, in Feedback::comparisons
};

// The nearest that the two sides of a comparison came without being equal.
struct Operands {
    std::int64_t left = 0;
    std::int64_t right = 0;
};

struct Feedback {
    std::vector<Signal> signals;
    std::vector<Operands> comparisons;
    // The game's cost, counted so that it is the same on every machine: about a microsecond each.
    std::uint64_t work = 0;
    std::uint64_t traced_work = 0;  // more of it, which only the traced builds show
};

}  // namespace harness::inline search
