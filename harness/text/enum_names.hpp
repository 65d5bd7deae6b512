// The names that files and flags give to an enum. It lists them, in order, in `names_of`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

namespace harness::inline text {

template <typename Enum>
concept Named = requires(Enum value) {
    names_of(value);
};

template <Named Enum>
std::string_view name_of(Enum value) {
    return names_of(value).at(static_cast<std::size_t>(value));
}

template <Named Enum>
std::optional<Enum> named(std::string_view name) {
    const auto names = names_of(Enum{});
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) return std::nullopt;
    return static_cast<Enum>(found - names.begin());
}

}  // namespace harness::inline text
