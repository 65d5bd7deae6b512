#include "search/guide/trace.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <string>

#include "search/guide/signal_ids.hpp"

namespace harness::inline search {
namespace {

template <std::size_t count>
bool take_words(std::string_view& bytes, std::array<std::uint64_t, count>& words) {
    if (bytes.size() < sizeof words) return false;
    std::memcpy(words.data(), bytes.data(), sizeof words);
    bytes.remove_prefix(sizeof words);
    return true;
}

void add_comparison(const std::array<std::uint64_t, 7>& words, std::uint64_t side,
                    Feedback& feedback) {
    const auto [place, unused, gap, bits, magnitude, left, right] = words;
    std::int32_t operands = -1;
    if (left != right) {
        operands = static_cast<std::int32_t>(feedback.comparisons.size());
        feedback.comparisons.push_back(
            {static_cast<std::int64_t>(left), static_cast<std::int64_t>(right)});
    }
    const std::uint64_t at = 2 * place + side;
    feedback.signals.push_back({signal_id(Aspect::gap, at), ~gap, operands});
    feedback.signals.push_back({signal_id(Aspect::bits, at), ~bits, operands});
    feedback.signals.push_back({signal_id(Aspect::magnitude, at), magnitude});
}

bool is_word_letter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' ||
           letter == '\'' || letter == '.';
}

}  // namespace

std::uint64_t read_trace(std::string_view records, Traced program, Feedback& feedback) {
    const auto side = static_cast<std::uint64_t>(program);
    std::uint64_t steps = 0;
    for (std::array<std::uint64_t, 3> head{}; take_words(records, head);) {
        auto [edges, comparisons, depth] = head;
        feedback.signals.push_back({signal_id(Aspect::depth, side), depth});
        for (std::array<std::uint64_t, 2> edge{}; edges > 0 && take_words(records, edge); --edges) {
            feedback.signals.push_back({signal_id(Aspect::edge, 2 * edge[0] + side), edge[1]});
            steps += edge[1];
        }
        for (std::array<std::uint64_t, 7> words{}; comparisons > 0 && take_words(records, words);
             --comparisons) {
            add_comparison(words, side, feedback);
        }
    }
    return steps;
}

void note_output(std::string_view head, std::uint64_t bytes, Feedback& feedback) {
    feedback.signals.push_back({signal_id(Aspect::bytes), bytes});
    head = head.substr(0, head.find_first_of(" \t\r\n"));
    std::int64_t number = 0;
    if (std::from_chars(head.data(), head.data() + head.size(), number).ec == std::errc()) {
        const std::uint64_t rank = distance_up(INT64_MIN, number);
        feedback.signals.push_back({signal_id(Aspect::answer, 0), rank});
        feedback.signals.push_back({signal_id(Aspect::answer, 1), ~rank});
    } else if (!head.empty()) {
        // One of YES and NO is often rare, and its cases are worth keeping.
        constexpr std::uint64_t kinds_of_word = 31;
        const std::uint64_t kind = std::hash<std::string_view>()(head) % kinds_of_word;
        feedback.signals.push_back({signal_id(Aspect::answer, 2 + kind), 1});
    }
}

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

}  // namespace harness::inline search
