#include "protocol/score_pattern.hpp"

#include <cstddef>
#include <regex>
#include <vector>

#include "model/diagnostic.hpp"
#include "protocol/judge_words.hpp"
#include "text/words.hpp"

namespace harness::inline protocol {
namespace {

// std::regex recurses on each byte. A score comes at the end of a line, if anywhere.
constexpr std::size_t most_searched_bytes = 500;

// Patterns from other runners' settings name their group, and ask for one line at a time.
std::regex compiled(const std::string& pattern) {
    static const std::regex named_group(R"(\(\?P?<\w+>)");
    const std::string plain = pattern.substr(pattern.starts_with("(?m)") ? 4 : 0);
    try {
        return std::regex(std::regex_replace(plain, named_group, "("));
    } catch (const std::regex_error&) {
        throw Error("the score pattern " + quoted_excerpt(pattern) + " is no regular expression",
                    R"(put the number in a group, as in 'Score = (\d+)')");
    }
}

}  // namespace

void check_score_pattern(const std::string& pattern) { compiled(pattern); }

ScoreLine find_score(std::string_view text, const std::string& pattern) {
    const std::regex regex = compiled(pattern);
    const std::vector<std::string_view> lines = worded_lines(text);
    for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
        const char* end = line->data() + line->size();
        const char* start =
            line->size() > most_searched_bytes ? end - most_searched_bytes : line->data();
        ScoreLine found;
        for (std::cregex_iterator match(start, end, regex), none; match != none; ++match) {
            found = {*line, match->str(match->size() > 1 ? 1 : 0)};
        }
        if (!found.line.empty()) return found;
    }
    return {};
}

}  // namespace harness::inline protocol
