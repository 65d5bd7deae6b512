// One slip that a contestant might make, as an edit of a right solution.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "commands/audit/tokens.hpp"

namespace harness::commands::audit {

enum class Slip {
    narrow_integer,
    small_array,
    lost_reset,
    special_case,
    modulus,
    comparison,
    off_by_one
};
constexpr auto names_of(Slip) {
    return std::array{"a narrower integer",        "a smaller array",   "a lost reset",
                      "a dropped special case",    "a dropped modulus", "a comparison that is off",
                      "a bound that is off by one"};
}

struct Stretch {  // of the source's bytes, or of its lines or tokens
    std::size_t from = 0;
    std::size_t below = 0;
};

// A C++ expression that can be swapped for its mutants while the program runs.
struct Site {
    enum class Use { condition, value, effect };
    Stretch bytes;
    std::size_t line = 0;
    Use use = Use::value;
};

struct Mutation {
    Slip slip = Slip::comparison;
    Stretch bytes;
    std::string text;  // in their place
    std::size_t line = 0;
    Stretch scope;             // lines; if none of them ever runs, it changes nothing
    std::optional<Site> site;  // none: it takes a build of its own
};

std::vector<Mutation> cpp_mutations(std::string_view source);
std::vector<Mutation> python_mutations(std::string_view source);

std::string mutated(std::string_view source, const Mutation& mutation);
// The whole lines that hold the change, before it and after, without their indentation.
std::string lines_before(std::string_view source, const Mutation& mutation);
std::string lines_after(std::string_view source, const Mutation& mutation);

// For both languages: the slips among the operators of tokens `range`. They have no site yet.
std::vector<Mutation> operator_slips(const std::vector<Token>& tokens, Stretch range);
// Tokens `range` replaced by `text`.
Mutation slip_at(const std::vector<Token>& tokens, Slip slip, Stretch range, std::string text);

}  // namespace harness::commands::audit
