#include "protocol/judge_words.hpp"

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <initializer_list>

#include "text/words.hpp"

namespace harness::inline protocol {
namespace {

using Terms = std::initializer_list<std::string_view>;

// Runs of letters and digits, in lower case.
std::vector<std::string> terms_in(std::string_view text) {
    std::string plain = lowercase(text);
    std::ranges::replace_if(
        plain, [](unsigned char letter) { return std::isalnum(letter) == 0; }, ' ');
    return words_of(plain);
}

bool among(std::string_view term, Terms terms) { return std::ranges::count(terms, term) > 0; }

// The usage line's words after the program's own name.
std::vector<std::string> operands_in(std::string_view usage) {
    std::vector<std::string> words = words_of(usage);
    std::size_t skipped = 2;
    if (words.size() > 2 && (words[1].starts_with("python") || words[1] == "java")) ++skipped;
    words.erase(words.begin(), words.begin() + std::min(skipped, words.size()));
    return words;
}

}  // namespace

std::vector<std::string_view> worded_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size() - 1);
        if (const auto line = trimmed(text.substr(0, end + 1)); !line.empty())
            lines.push_back(line);
        text.remove_prefix(end + 1);
    }
    return lines;
}

std::string usage_in(std::string_view text) {
    constexpr std::size_t most_bytes = 1000;
    constexpr std::size_t latest_line = 3;  // a complaint may come first
    text = text.substr(0, most_bytes);
    const std::vector<std::string_view> lines = worded_lines(text);
    for (std::size_t i = 0; i < std::min(lines.size(), latest_line); ++i) {
        const std::string start = lowercase(lines[i].substr(0, 6));
        if (start == "usage:" || start == "usage ") {
            return std::string(trimmed(text.substr(lines[i].data() - text.data())));
        }
    }
    return {};
}

std::string remedy_for_usage(std::string_view usage, bool interactor, Protocol protocol) {
    const std::vector<std::string> operands = operands_in(usage);
    const auto mentions = [&](Terms wanted) {
        return std::ranges::any_of(operands, [&](const std::string& word) {
            return std::ranges::any_of(
                terms_in(word), [&](const std::string& term) { return among(term, wanted); });
        });
    };
    if (protocol != Protocol::icpc && mentions({"feedback", "feedbackdir"})) {
        return "it asks for a feedback folder: use --protocol icpc";
    }
    if (!interactor) {
        if (protocol == Protocol::score) {
            return "--protocol score calls it with INPUT OUTPUT; the default adds ANSWER";
        }
        return operands_in(usage.substr(0, usage.find('\n'))).size() == 2
                   ? "if it takes INPUT OUTPUT and prints a score, use --protocol score"
                   : "choose the --protocol that calls it as it expects";
    }
    const bool launched = protocol == Protocol::launcher;
    if (mentions({"program", "command", "cmd", "solution", "submission", "executable"})) {
        const bool by_flag = std::ranges::any_of(
            operands, [](const std::string& word) { return word == "-f" || word == "[-f"; });
        const std::string arguments = "--interactor-args '-f {test} {solution}'";
        if (!launched) {
            return "it starts the solution itself: use --protocol launcher" +
                   (by_flag ? " " + arguments : "");
        }
        return by_flag ? "use " + arguments
                       : "give its arguments with --interactor-args, which may hold {test} and "
                         "{solution}";
    }
    return launched ? "if it does not start the solution itself, use --protocol plain; either way, "
                      "--interactor-args gives its arguments"
                    : "use --protocol plain, and give its arguments with --interactor-args";
}

bool sounds_like_refusal(std::string_view line) {
    const std::vector<std::string> terms = terms_in(line);
    if (terms.empty() || among(terms[0], {"ok", "ac", "accepted", "correct", "points"})) {
        return false;
    }
    const auto is_zero = [](const std::string& term) {
        return term.find_first_not_of('0') == std::string::npos;
    };
    if (std::all_of(terms.begin() + (terms.size() > 1 && terms[0] == "score" ? 1 : 0), terms.end(),
                    is_zero)) {
        return true;
    }
    if (terms.size() == 1 && among(terms[0], {"no", "false", "bad", "error"})) return true;
    // A checker of real numbers may print "error 1e-9".
    if (terms[0] == "error") return std::isalpha(static_cast<unsigned char>(terms[1][0])) != 0;
    for (std::size_t i = 0; i < terms.size(); ++i) {
        const bool denied = (i > 0 && among(terms[i - 1], {"no", "not", "nothing", "0"})) ||
                            (i + 2 == terms.size() && terms[i + 1] == "0");
        if (!denied && among(terms[i], {"wrong", "wa", "incorrect", "rejected", "invalid", "fail",
                                        "failed", "mismatch", "differ", "differs"})) {
            return true;
        }
    }
    return false;
}

}  // namespace harness::inline protocol
