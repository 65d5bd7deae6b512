// Cutting text without splitting a character.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace harness {

// The first `most` bytes, or up to three fewer where that would split a UTF-8 character.
inline std::string_view utf8_prefix(std::string_view text, std::size_t most) {
    if (text.size() <= most) return text;
    const std::size_t least = most - std::min<std::size_t>(most, 3);
    while (most > least && (static_cast<unsigned char>(text[most]) & 0xC0U) == 0x80U) --most;
    return text.substr(0, most);
}

}  // namespace harness
