#include "text/printable.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/utf8.hpp"

namespace harness::inline text {
namespace {

constexpr std::string_view cut_mark = "...";

// C1 controls, characters that are invisible or reorder a line, and those that XML forbids.
bool is_unseen(char32_t code) {
    return (code >= 0x80 && code <= 0x9F) || code == 0x200B || code == 0x200E || code == 0x200F ||
           (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069) ||
           code == 0xFEFF || code == 0xFFFE || code == 0xFFFF;
}

std::string visible_escape(Character character) {
    const auto code = static_cast<std::uint32_t>(character.code);
    if (code == '\n') return "\\n";
    if (code == '\r') return "\\r";
    if (code == '\t') return "\\t";
    return character.bytes == 1 ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
}

std::string escaped_characters(std::string_view bytes, bool controls_too) {
    std::string text;
    text.reserve(bytes.size());
    while (!bytes.empty()) {
        const Character next = first_character(bytes);
        const bool control = next.code < 0x20 || next.code == 0x7F || is_unseen(next.code);
        if (!next.valid || (control && controls_too)) {
            text += visible_escape(next);
        } else {
            text += bytes.substr(0, next.bytes);
        }
        bytes.remove_prefix(next.bytes);
    }
    return text;
}

// How many bytes at the start of `text` fit in `columns`.
std::size_t bytes_within(std::string_view text, std::size_t columns) {
    std::size_t at = 0;
    for (std::size_t used = 0; at < text.size();) {
        const Character next = first_character(text.substr(at));
        used += columns_of(next);
        if (used > columns) break;
        at += next.bytes;
    }
    return at;
}

}  // namespace

std::string printable(std::string_view bytes) { return escaped_characters(bytes, true); }
std::string valid_utf8(std::string_view bytes) { return escaped_characters(bytes, false); }

std::string printable_lines(std::string_view bytes) {
    std::string text;
    for (const std::string_view line : split_lines(bytes)) text += printable(line) + '\n';
    if (!text.empty() && !bytes.ends_with('\n')) text.pop_back();
    return text;
}

std::string html_escaped(std::string_view bytes) {
    std::string text;
    for (const char c : printable_lines(bytes)) {
        const bool markup = std::string_view("<>&\"'").find(c) != std::string_view::npos;
        text += markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
    }
    return text;
}

std::size_t columns_of(std::string_view text) {
    std::size_t columns = 0;
    while (!text.empty()) {
        if (text[0] == '\x1b') {
            text.remove_prefix(std::min(text.find('m'), text.size() - 1) + 1);
            continue;
        }
        const Character next = first_character(text);
        columns += columns_of(next);
        text.remove_prefix(next.bytes);
    }
    return columns;
}

std::string padded(std::string_view text, std::size_t columns) {
    return std::string(text).append(columns - std::min(columns, columns_of(text)), ' ');
}

std::string cut_to(std::string_view text, std::size_t columns) {
    if (bytes_within(text, columns) == text.size()) return std::string(text);
    const std::size_t kept = bytes_within(text, columns - std::min(columns, cut_mark.size()));
    return std::string(text.substr(0, kept)).append(cut_mark);
}

std::string cut_front_to(std::string_view text, std::size_t columns) {
    std::size_t left = columns_of(text);
    if (left <= columns) return std::string(text);
    while (!text.empty() && left + cut_mark.size() > columns) {
        const Character next = first_character(text);
        left -= columns_of(next);
        text.remove_prefix(next.bytes);
    }
    return std::string(cut_mark).append(text);
}

std::vector<std::string> wrapped(std::string_view text, std::size_t columns) {
    std::vector<std::string> lines;
    for (std::size_t fits = 0; (fits = bytes_within(text, columns)) < text.size();) {
        std::size_t blank = text.rfind(' ', fits);
        if (blank == std::string_view::npos || blank == 0) blank = text.find(' ', fits + 1);
        if (blank == std::string_view::npos) break;
        lines.emplace_back(text.substr(0, blank));
        text.remove_prefix(blank + 1);
    }
    if (!text.empty() || lines.empty()) lines.emplace_back(text);
    return lines;
}

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::size_t end = text.find('\n');
        std::string_view line = text.substr(0, end);
        if (end != std::string_view::npos && line.ends_with('\r')) line.remove_suffix(1);
        lines.push_back(line);
        text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    }
    return lines;
}

std::string time_in_words(double ms) {
    return ms < 999.5 ? fmt::format("{:.0f} ms", ms) : fmt::format("{:.2f} s", ms / 1000);
}

std::string memory_in_words(std::int64_t size_kib) {
    const double size_mib = static_cast<double>(size_kib) / 1024;
    return fmt::format("{:.{}f} MiB", size_mib, size_mib < 99.95 ? 1 : 0);
}

}  // namespace harness::inline text
