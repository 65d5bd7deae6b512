// Reads a shard as it is typed and as reports hold it.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

#include "model/shard.hpp"

namespace harness {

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

}  // namespace harness
