#include "commands/audit/tokens.hpp"

#include <algorithm>
#include <cctype>

#include "text/words.hpp"

namespace harness::commands::audit {
namespace {

bool is_name_byte(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || (c & 0x80) != 0;
}
bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::size_t size_through(std::string_view rest, std::string_view end, std::size_t from) {
    for (std::size_t at = from; at < rest.size(); ++at) {
        if (rest.substr(at).starts_with(end)) return at + end.size();
        if (rest[at] == '\\') ++at;
    }
    return rest.size();
}

std::size_t blank_size(std::string_view rest, Syntax syntax) {
    if (std::isspace(static_cast<unsigned char>(rest[0])) != 0 || rest[0] == '\\') return 1;
    if (rest.starts_with(syntax == Syntax::cpp ? "//" : "#"))
        return std::min(rest.find('\n'), rest.size());
    return syntax == Syntax::cpp && rest.starts_with("/*") ? size_through(rest, "*/", 2) : 0;
}

Token first_token(std::string_view rest, Syntax syntax) {
    using enum Token::Kind;
    if (rest[0] == '#') return {directive, trimmed(rest.substr(0, size_through(rest, "\n", 1)))};
    if (syntax == Syntax::cpp && rest.starts_with("R\"("))
        return {literal, rest.substr(0, size_through(rest, ")\"", 3))};
    if (rest[0] == '"' || rest[0] == '\'') {
        const bool triple = syntax == Syntax::python && rest.starts_with(std::string(3, rest[0]));
        const std::string_view quote = rest.substr(0, triple ? 3 : 1);
        return {literal, rest.substr(0, size_through(rest, quote, quote.size()))};
    }
    if (is_name_byte(rest[0])) {
        const bool numeric = is_digit(rest[0]);
        const auto goes_on = [&](char c) {
            return is_name_byte(c) ||
                   (numeric && (c == '.' || (c == '\'' && syntax == Syntax::cpp)));
        };
        return {numeric ? number : name, {rest.begin(), std::ranges::find_if_not(rest, goes_on)}};
    }
    for (const std::string_view pair :
         {"<<=", ">>=", "<=>", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--",
          "->",  "::",  "+=",  "-=", "*=", "/=", "%=", "|=", "&=", "^=", "**", "//", ":="}) {
        if (rest.starts_with(pair)) return {symbol, rest.substr(0, pair.size())};
    }
    return {symbol, rest.substr(0, 1)};
}

}  // namespace

bool Token::is(std::string_view words) const {
    while (!words.empty()) {
        const std::size_t blank = std::min(words.find(' '), words.size());
        if (words.substr(0, blank) == text) return true;
        words.remove_prefix(std::min(blank + 1, words.size()));
    }
    return false;
}

std::vector<Token> tokens_of(std::string_view source, Syntax syntax) {
    std::vector<Token> tokens(padding);
    std::vector<std::size_t> open;
    std::size_t line = 1;
    for (std::size_t at = 0, size = 0; at < source.size();
         line += count_newlines(source.substr(at, size)), at += size) {
        size = blank_size(source.substr(at), syntax);
        if (size > 0) continue;
        Token token = first_token(source.substr(at), syntax);
        size = token.text.size();
        token.at = at;
        token.line = line;
        token.partner = tokens.size();
        if (token.is("( [ {")) open.push_back(tokens.size());
        if (token.is(") ] }") && !open.empty()) {
            std::swap(token.partner, tokens[open.back()].partner);
            open.pop_back();
        }
        tokens.push_back(token);
    }
    for (std::size_t i = 0; i < padding; ++i)
        tokens.push_back({.at = source.size(), .line = line + 1, .partner = tokens.size()});
    return tokens;
}

}  // namespace harness::commands::audit
