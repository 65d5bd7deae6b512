#include "text/encoding.hpp"

#include <iconv.h>

#include <cstdint>

#include "text/words.hpp"

namespace harness::inline text {

std::size_t bom_size(std::string_view text) { return text.starts_with("\uFEFF") ? 3 : 0; }

bool is_utf16(std::string_view text) {
    return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
}

void mend_pasted_spaces(std::string& text) {
    for (const auto& [mark, meant] : pasted_spaces) replace_all(text, mark, meant);
}

std::string as_utf8(std::string bytes) {
    if (!is_utf16(bytes)) return std::move(bytes.erase(0, bom_size(bytes)));
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return bytes;
    std::string text(2 * bytes.size(), '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    if (in_left != 0) return bytes;
    text.resize(text.size() - out_left);
    return text;
}

}  // namespace harness::inline text
