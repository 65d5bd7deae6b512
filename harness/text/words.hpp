// Small jobs on text that every layer needs.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace harness::inline text {

std::string_view trimmed(std::string_view text);
std::vector<std::string> words_of(std::string_view text);
std::string lowercase(std::string_view text);
std::size_t count_newlines(std::string_view text);

// The finite number that is the first word of `text`.
std::optional<double> leading_number(std::string_view text);

// `text` in backticks for a message, cut to about `most` bytes, with line ends shown as \n.
std::string quoted_excerpt(std::string_view text, std::size_t most = 80);

// "1 test", "4,320 games".
std::string counted(std::size_t count, std::string_view noun);
std::string with_commas(std::size_t count);

// The candidate nearest to a mistyped word, as "did you mean 'x'?"; empty if none is near.
std::string did_you_mean(std::string_view typed, const std::vector<std::string>& candidates);

// `word` as a POSIX shell reads it back.
std::string shell_quoted(std::string_view word);

// "a, b or c", cut short after `most` items.
std::string listed(const std::vector<std::string>& items, std::string_view conjunction = "and",
                   std::size_t most = 12);

void replace_all(std::string& text, std::string_view from, std::string_view to);

}  // namespace harness::inline text
