#include "text/words.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>

#include "text/utf8.hpp"

namespace harness::inline text {
namespace {

constexpr std::string_view blanks = " \t\n\r\v\f";

// Swapping two neighbours counts as one edit, since it is one slip.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    std::vector<std::size_t> two_above = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        two_above = std::exchange(above, row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    const auto first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string> words_of(std::string_view text) {
    std::vector<std::string> words;
    for (auto at = text.find_first_not_of(blanks); at != std::string_view::npos;) {
        const auto end = text.find_first_of(blanks, at);
        words.emplace_back(text.substr(at, end - at));
        at = text.find_first_not_of(blanks, end);
    }
    return words;
}

std::string lowercase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return lower;
}

// Blocks of a fixed size let the compiler use vector instructions at -O2.
std::size_t count_newlines(std::string_view text) {
    constexpr std::size_t block = 128;
    std::size_t total = 0;
    for (; text.size() >= block; text.remove_prefix(block)) {
        unsigned char in_block = 0;
        for (std::size_t i = 0; i < block; ++i) in_block += text[i] == '\n' ? 1 : 0;
        total += in_block;
    }
    return total + static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

std::optional<double> leading_number(std::string_view text) {
    text = trimmed(text);
    text = text.substr(0, text.find_first_of(blanks));
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error != std::errc() || end != text.end() || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::string quoted_excerpt(std::string_view text, std::size_t most) {
    const std::size_t size = utf8_prefix(text, most).size();
    std::string quoted = "`";
    for (const char c : text.substr(0, size)) {
        quoted += c == '\n' ? std::string("\\n") : std::string(1, c);
    }
    return quoted + (size < text.size() ? "...`" : "`");
}

std::string with_commas(std::size_t count) {
    std::string digits = std::to_string(count);
    for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
    return digits;
}

std::string counted(std::size_t count, std::string_view noun) {
    return with_commas(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string did_you_mean(std::string_view typed, const std::vector<std::string>& candidates) {
    constexpr std::size_t longest_name = 100;
    if (typed.size() > longest_name) return {};
    const std::string word = lowercase(typed);
    std::size_t best = std::max<std::size_t>(1, word.size() / 3) + 1;
    std::string nearest;
    for (const std::string& candidate : candidates) {
        const bool abbreviated =
            word.size() >= 3 && candidate.starts_with(word) && candidate != word;
        const std::size_t distance = abbreviated ? 1 : edit_distance(word, lowercase(candidate));
        if (distance < best) {
            best = distance;
            nearest = candidate;
        }
    }
    return nearest.empty() ? "" : "did you mean '" + nearest + "'?";
}

std::string shell_quoted(std::string_view word) {
    const auto plain = [](unsigned char c) {
        return std::isalnum(c) != 0 ||
               std::string_view("_-./:=+,@%").find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + "'";
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction,
                   std::size_t most) {
    std::vector<std::string> shown(items.begin(), items.begin() + std::min(most, items.size()));
    if (items.size() > most) shown.push_back(with_commas(items.size() - most) + " more");
    std::string text;
    for (std::size_t i = 0; i < shown.size(); ++i) {
        if (i > 0) text += i + 1 == shown.size() ? " " + std::string(conjunction) + " " : ", ";
        text += shown[i];
    }
    return text;
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
    std::size_t at = text.find(from);
    if (at == std::string::npos || from.empty()) return;
    std::string result;
    std::size_t done = 0;
    for (; at != std::string::npos; at = text.find(from, done)) {
        result.append(text, done, at - done).append(to);
        done = at + from.size();
    }
    text = std::move(result.append(text, done));
}

}  // namespace harness::inline text
