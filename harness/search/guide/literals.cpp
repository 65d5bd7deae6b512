#include "search/guide/literals.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <set>

namespace harness::inline search {
namespace {

bool is_alphanumeric(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0; }

bool is_word_letter(char letter) {
    return is_alphanumeric(letter) || letter == '_' || letter == '\'' || letter == '.';
}

std::vector<std::string> quoted_words_in(std::string_view source) {
    constexpr std::size_t longest = 32;
    std::set<std::string> words;
    for (std::size_t at = 0; (at = source.find_first_of("\"'", at)) != std::string_view::npos;) {
        const char quote = source[at++];
        std::size_t end = at;
        while (end < source.size() && is_alphanumeric(source[end])) ++end;
        if (end == at || end == source.size() || source[end] != quote) continue;
        if (end - at <= longest) words.emplace(source.substr(at, end - at));
        at = end + 1;
    }
    return {words.begin(), words.end()};
}

}  // namespace

std::vector<std::int64_t> constants_in(std::string_view source) {
    constexpr double beyond_integers = 9e18;
    constexpr std::int64_t least_telling = 4;
    std::vector<std::int64_t> constants;
    for (std::size_t at = 0; at < source.size(); ++at) {
        std::string word;
        for (; at < source.size() && is_word_letter(source[at]); ++at) {
            if (source[at] != '\'' && (source[at] != '_' || word.empty())) word += source[at];
        }
        if (word.empty() || std::isdigit(static_cast<unsigned char>(word[0])) == 0) continue;
        const long double value = std::strtold(word.c_str(), nullptr);
        if (value >= least_telling && value < beyond_integers) {
            constants.push_back(std::llround(value));
        }
    }
    std::sort(constants.begin(), constants.end());
    constants.erase(std::unique(constants.begin(), constants.end()), constants.end());
    return constants;
}

Literals literals_in(std::string_view source) {
    return {constants_in(source), quoted_words_in(source)};
}

}  // namespace harness::inline search
