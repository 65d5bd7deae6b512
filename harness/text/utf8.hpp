// UTF-8, one character at a time.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace harness::inline text {

struct Character {
    char32_t code = 0;  // of an invalid one, its first byte
    std::size_t bytes = 1;
    bool valid = false;
};

Character first_character(std::string_view text);  // of a text that is not empty
std::size_t columns_of(Character character);
std::string utf8_of(char32_t code);

// The first `most` bytes, or up to three fewer where that would split a character.
std::string_view utf8_prefix(std::string_view text, std::size_t most);

}  // namespace harness::inline text
