// How a problem's judges are called.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace harness {

enum class Protocol { testlib, icpc, cms, plain };

inline constexpr std::array<std::string_view, 4> protocol_names{"testlib", "icpc", "cms", "plain"};

inline std::string_view name_of(Protocol protocol) {
    return protocol_names.at(static_cast<std::size_t>(protocol));
}

inline std::optional<Protocol> protocol_named(std::string_view name) {
    for (std::size_t i = 0; i < protocol_names.size(); ++i) {
        if (protocol_names.at(i) == name) return static_cast<Protocol>(i);
    }
    return std::nullopt;
}

}  // namespace harness
