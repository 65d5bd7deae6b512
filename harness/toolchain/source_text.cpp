#include "toolchain/source_text.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "text/encoding.hpp"
#include "text/words.hpp"

namespace harness::inline toolchain {
namespace {

bool in_code(std::string_view text, std::size_t position) {
    char quote = 0;
    for (std::size_t at = text.rfind('\n', position) + 1; at < position; ++at) {
        const char c = text[at];
        if (quote != 0) {
            if (c == '\\') ++at;
            if (c == quote) quote = 0;
        } else if (c == '"' || c == '\'') {
            quote = c;
        } else if (text.substr(at, 2) == "//" || text.substr(at, 2) == "# ") {
            return false;
        }
    }
    return quote == 0;
}

// Looks at the first such space of each line, which keeps long lines linear.
bool looks_pasted(std::string_view text) {
    for (const auto& [space, mended] : pasted_spaces) {
        for (auto at = text.find(space); at != std::string_view::npos;
             at = text.find(space, text.find('\n', at))) {
            if (in_code(text, at)) return true;
        }
    }
    return false;
}

}  // namespace

std::string cleaned_source(std::string bytes) {
    std::string text = as_utf8(std::move(bytes));
    replace_all(text, "\r\n", "\n");
    if (text.find('\n') == std::string::npos) replace_all(text, "\r", "\n");
    if (text.ends_with('\x1A')) text.pop_back();
    if (looks_pasted(text)) mend_pasted_spaces(text);
    return text;
}

std::string with_constants(std::string text, const std::map<std::string, std::string>& constants) {
    for (const auto& [name, value] : constants) replace_all(text, "{{" + name + "}}", value);
    return text;
}

}  // namespace harness::inline toolchain
