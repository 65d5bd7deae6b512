// One machine's share of a job: --shard I/N.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace harness::inline model {

struct Shard {
    std::uint64_t index = 1;  // 1..count
    std::uint64_t count = 1;

    bool owns(std::uint64_t item) const { return item % count == index - 1; }
    bool whole() const { return count == 1; }
};

// "2/8"; nothing unless 1 <= I <= N.
inline std::optional<Shard> parse_shard(std::string_view text) {
    Shard shard{0, 0};
    const char* end = text.data() + text.size();
    const char* slash = std::from_chars(text.data(), end, shard.index).ptr;
    if (slash == end || *slash != '/' || std::from_chars(slash + 1, end, shard.count).ptr != end) {
        return std::nullopt;
    }
    return shard.index >= 1 && shard.index <= shard.count ? std::optional(shard) : std::nullopt;
}

}  // namespace harness::inline model
