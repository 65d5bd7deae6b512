// Text as Windows saves it or a browser copies it.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace harness::inline text {

std::size_t bom_size(std::string_view text);  // of UTF-8's; 0 if it has none
bool is_utf16(std::string_view text);         // by its BOM

// Drops a BOM, and converts from UTF-16 if that is what the BOM says. Other bytes, and UTF-16
// that is not valid, come back as they are.
std::string as_utf8(std::string bytes);

struct PastedSpace {
    std::string_view mark;
    std::string_view meant;
};

// No-break, figure, thin, narrow and zero-width spaces, and a stray BOM.
inline constexpr std::array<PastedSpace, 6> pasted_spaces{{{"\u00A0", " "},
                                                           {"\u2007", " "},
                                                           {"\u2009", " "},
                                                           {"\u202F", " "},
                                                           {"\u200B", ""},
                                                           {"\uFEFF", ""}}};

void mend_pasted_spaces(std::string& text);

}  // namespace harness::inline text
