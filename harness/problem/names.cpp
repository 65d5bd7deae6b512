#include "problem/names.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <cctype>

#include "model/diagnostic.hpp"
#include "text/words.hpp"

namespace harness::inline problem {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::size_t most_brace_alternatives = 10000;

// Takes a run of digits from the front of `text`, and gives it without leading zeros.
std::string_view take_number(std::string_view& text) {
    std::string_view number = text.substr(0, text.find_first_not_of(decimal_digits));
    text.remove_prefix(number.size());
    number.remove_prefix(std::min(number.find_first_not_of('0'), number.size()));
    return number;
}

// The slash sorts first, so that a folder's tests stay together.
int sort_rank(char c) { return c == '/' ? 0 : std::tolower(static_cast<unsigned char>(c)); }

bool starts_with_digit(std::string_view text) {
    return std::isdigit(static_cast<unsigned char>(text.front())) != 0;
}

std::vector<std::string> braces_expanded(std::string_view glob) {
    std::vector<std::string> plain;
    std::vector<std::string> pending{std::string(glob)};
    for (std::size_t steps = 0; !pending.empty(); ++steps) {
        if (steps > most_brace_alternatives) {
            throw Error("the pattern " + quoted_excerpt(glob) + " has too many alternatives",
                        "use * in place of some braces");
        }
        const std::string next = std::move(pending.back());
        pending.pop_back();
        const std::size_t close = next.find('}');
        const std::size_t open = next.rfind('{', close);
        if (close == std::string::npos || open == std::string::npos) {
            plain.push_back(next);
            continue;
        }
        for (std::size_t at = open + 1; at <= close;) {
            const std::size_t end = next.find_first_of(",}", at);
            const std::string choice(trimmed(next.substr(at, end - at)));
            pending.push_back(next.substr(0, open) + choice + next.substr(close + 1));
            at = end + 1;
        }
    }
    return plain;
}

}  // namespace

bool natural_less(std::string_view a, std::string_view b) {
    std::string_view left = a;
    std::string_view right = b;
    while (!left.empty() && !right.empty()) {
        if (starts_with_digit(left) && starts_with_digit(right)) {
            const std::string_view x = take_number(left);
            const std::string_view y = take_number(right);
            if (x != y) return x.size() != y.size() ? x.size() < y.size() : x < y;
        } else if (sort_rank(left.front()) != sort_rank(right.front())) {
            return sort_rank(left.front()) < sort_rank(right.front());
        } else {
            left.remove_prefix(1);
            right.remove_prefix(1);
        }
    }
    return left.empty() && right.empty() ? a < b : left.empty();
}

bool glob_covers(std::string_view glob, std::string_view path) {
    while (glob.ends_with('/')) glob.remove_suffix(1);
    const std::string name(path);
    return std::ranges::any_of(braces_expanded(glob), [&](const std::string& plain) {
        return fnmatch(plain.c_str(), name.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
    });
}

std::vector<std::size_t> names_selected(const std::string& pattern,
                                        const std::vector<std::string>& names) {
    std::vector<std::size_t> covered;
    std::vector<std::size_t> containing;
    for (std::size_t i = 0; i < names.size(); ++i) {
        std::string_view tail = names[i];
        if (tail == pattern) return {i};
        if (tail.find(pattern) != std::string_view::npos) containing.push_back(i);
        bool matches = glob_covers(pattern, tail);
        while (!matches && tail.find('/') != std::string_view::npos) {
            tail.remove_prefix(tail.find('/') + 1);
            matches = glob_covers(pattern, tail);
        }
        if (matches) covered.push_back(i);
    }
    return covered.empty() ? containing : covered;
}

}  // namespace harness::inline problem
