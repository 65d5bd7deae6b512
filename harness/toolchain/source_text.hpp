// The text of a source, as the compiler should see it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace harness::inline toolchain {

// UTF-8 with LF line ends and no BOM. If the code between literals holds no-break or zero-width
// spaces, it was pasted from a web page, and all of them are mended.
std::string cleaned_source(std::string bytes);

bool is_name_letter(char c);

// The words, literals and other characters of C-like code, without its comments and blanks.
std::vector<std::string_view> code_tokens(std::string_view text);

// Each {{name}} replaced.
std::string with_constants(std::string text, const std::map<std::string, std::string>& constants);

}  // namespace harness::inline toolchain
