#include "text/utf8.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace harness::inline text {

Character first_character(std::string_view text) {
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    utf8proc_int32_t code = 0;
    const auto size = utf8proc_iterate(bytes, std::ssize(text), &code);
    if (size <= 0) return {bytes[0]};
    return {static_cast<char32_t>(code), static_cast<std::size_t>(size), true};
}

std::size_t columns_of(Character character) {
    return utf8proc_charwidth(static_cast<utf8proc_int32_t>(character.code));
}

std::string utf8_of(char32_t code) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
    return {bytes.begin(), bytes.begin() + size};
}

std::string_view utf8_prefix(std::string_view text, std::size_t most) {
    for (std::size_t back = 1; most < text.size() && back <= std::min<std::size_t>(most, 3);
         ++back) {
        if (first_character(text.substr(most - back)).bytes > back)
            return text.substr(0, most - back);
    }
    return text.substr(0, most);
}

}  // namespace harness::inline text
