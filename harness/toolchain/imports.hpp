// Which other files a source may need, read from its text. Naming too many only costs a copy.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "toolchain/record.hpp"

namespace harness::inline toolchain {

struct Include {
    std::string name;
    bool angled = false;

    bool operator==(const Include&) const = default;
};

// From #include, __has_include and macros that hold a file's name, whatever #if surrounds them.
std::vector<Include> includes_in(std::string_view text);

// The #include that only comments and blanks precede.
struct LeadingInclude {
    Include include;
    std::size_t begin = 0;  // the bytes of the directive
    std::size_t end = 0;
};
std::optional<LeadingInclude> leading_include(std::string_view text);

// The names and paths in each statement that holds one of the keywords. `end` ends a statement.
Words names_imported(std::string_view text, const Words& keywords, char end);

}  // namespace harness::inline toolchain
