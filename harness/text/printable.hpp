// Makes any bytes safe to show, and fits them to columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace harness::inline text {

// Control characters (newlines too) and invalid UTF-8 become visible escapes, such as \x1b.
std::string printable(std::string_view bytes);
// The same, but line ends stay, as \n.
std::string printable_lines(std::string_view bytes);
// Only invalid UTF-8 is escaped: for JSON, which can hold the rest.
std::string valid_utf8(std::string_view bytes);
// Printable lines, with the characters that HTML reads as markup replaced.
std::string html_escaped(std::string_view bytes);

// These take printable text, which may be painted.
std::size_t columns_of(std::string_view text);
std::string padded(std::string_view text, std::size_t columns);
// These take printable text that is not painted. Cuts are marked with "...".
std::string cut_to(std::string_view text, std::size_t columns);
std::string cut_front_to(std::string_view text, std::size_t columns);
// Breaks at blanks; a longer word, such as a path, stays whole.
std::vector<std::string> wrapped(std::string_view text, std::size_t columns);

// Without their line ends, LF or CRLF.
std::vector<std::string_view> split_lines(std::string_view text);

std::string time_in_words(double ms);                // "12 ms", "1.25 s"
std::string memory_in_words(std::int64_t size_kib);  // "3.4 MiB"

}  // namespace harness::inline text
