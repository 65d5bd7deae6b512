#include "commands/audit/mutation.hpp"

#include <algorithm>

#include "text/words.hpp"

namespace harness::commands::audit {
namespace {

std::string lines_around(std::string_view text, Stretch bytes) {
    const std::size_t from = bytes.from == 0 ? 0 : text.rfind('\n', bytes.from - 1) + 1;
    return std::string(trimmed(text.substr(from, text.find('\n', bytes.below) - from)));
}

// Where the template's arguments that start at `open` end; 0 if it is a comparison.
std::size_t end_of_template(const std::vector<Token>& tokens, std::size_t open) {
    const bool likely = tokens[open - 1].is(
                            "vector pair map set array tuple queue deque stack bitset function "
                            "greater less multiset unordered_map unordered_set priority_queue "
                            "numeric_limits static_cast get max min") ||
                        tokens[open + 1].is("int long char bool double unsigned size_t string std");
    std::size_t depth = 0;
    for (std::size_t i = open; likely && i + padding < tokens.size() && !tokens[i].is("; && || ?");
         ++i) {
        depth += tokens[i].is("<") ? 1 : 0;
        if (tokens[i].is("> >>") && (depth -= std::min(depth, tokens[i].text.size())) == 0)
            return i;
    }
    return 0;
}

bool is_modulus(const Token& token) {
    const std::string name = lowercase(token.text);
    return token.kind == Token::Kind::number
               ? token.text.size() >= 5
               : name.find("mod") != std::string::npos || token.is("M P md MD p");
}

}  // namespace

Mutation slip_at(const std::vector<Token>& tokens, Slip slip, Stretch range, std::string text) {
    const Token& first = tokens[range.from];
    return {slip,
            {first.at, tokens[range.below - 1].end()},
            std::move(text),
            first.line,
            {first.line, first.line + 1}};
}

std::vector<Mutation> operator_slips(const std::vector<Token>& tokens, Stretch range) {
    std::vector<Mutation> found;
    // The blank before the operator goes with it.
    const auto drop = [&](Slip slip, Stretch dropped) {
        found.push_back(slip_at(tokens, slip, dropped, ""));
        found.back().bytes.from = tokens[dropped.from - 1].end();
    };
    for (std::size_t i = range.from; i < range.below; ++i) {
        const Token& token = tokens[i];
        const Token& next = tokens[i + 1];
        const bool binary =
            i > range.from &&
            (tokens[i - 1].kind != Token::Kind::symbol || tokens[i - 1].is(") ]")) &&
            !tokens[i - 1].is("return else in");
        if (const std::size_t end = token.is("<") ? end_of_template(tokens, i) : 0) {
            i = end;
        } else if (token.is("< <= > >=")) {
            found.push_back(
                slip_at(tokens, Slip::comparison, {i, i + 1},
                        std::string(1, token.text[0]) + (token.text.size() == 1 ? "=" : "")));
        } else if (binary && token.is("+ -") && next.is("1") && !tokens[i + 2].is("* / << ** //")) {
            drop(Slip::off_by_one, {i, i + 2});
        } else if (binary && token.is("%") && is_modulus(next) && !tokens[i + 2].is("( [ .")) {
            drop(Slip::modulus, {i, i + 2});
        }
    }
    return found;
}

std::string mutated(std::string_view source, const Mutation& mutation) {
    return std::string(source).replace(mutation.bytes.from,
                                       mutation.bytes.below - mutation.bytes.from, mutation.text);
}

std::string lines_before(std::string_view source, const Mutation& mutation) {
    return lines_around(source, mutation.bytes);
}

std::string lines_after(std::string_view source, const Mutation& mutation) {
    return lines_around(mutated(source, mutation),
                        {mutation.bytes.from, mutation.bytes.from + mutation.text.size()});
}

}  // namespace harness::commands::audit
