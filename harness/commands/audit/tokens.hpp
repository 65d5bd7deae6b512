// A C++ or Python source as a row of tokens: enough to find where a contestant would slip.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace harness::commands::audit {

enum class Syntax { cpp, python };

struct Token {
    enum class Kind { name, number, symbol, literal, directive };
    Kind kind = Kind::symbol;
    std::string_view text;
    std::size_t at = 0;       // in the source
    std::size_t line = 0;     // from 1
    std::size_t partner = 0;  // of a bracket, the index of the other; else its own

    std::size_t end() const { return at + text.size(); }
    // `words` are separated by blanks.
    bool is(std::string_view words) const;
};

// Without comments. A preprocessor line is one token. Two empty ones stand at each end, so that
// every real token has neighbours.
std::vector<Token> tokens_of(std::string_view source, Syntax syntax);
inline constexpr std::size_t padding = 2;

}  // namespace harness::commands::audit
