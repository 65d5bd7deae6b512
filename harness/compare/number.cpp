#include "compare/number.hpp"

#include <charconv>
#include <cstdlib>
#include <string>

namespace harness::inline compare {

std::optional<long double> decimal_number(std::string_view token) {
    const bool negative = token.starts_with('-');
    if (negative || token.starts_with('+')) token.remove_prefix(1);
    // After a digit or a point, from_chars reads exactly this grammar.
    if (token.empty() || (token[0] != '.' && (token[0] < '0' || token[0] > '9'))) return {};
    double value = 0;
    const auto [end, error] = std::from_chars(token.begin(), token.end(), value);
    if (end != token.end()) return std::nullopt;
    // A double holds 15 digits, and is much quicker to read.
    constexpr double exact_below = 1e15;
    const long double precise = error == std::errc() && value < exact_below
                                    ? value
                                    : std::strtold(std::string(token).c_str(), nullptr);
    return negative ? -precise : precise;
}

}  // namespace harness::inline compare
