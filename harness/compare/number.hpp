// Numbers as the ICPC package format of 2025-09 defines them.
#pragma once

#include <optional>
#include <string_view>

namespace harness::inline compare {

// Decimal, with an optional sign and exponent. `nan`, `inf` and hexadecimal are not numbers.
std::optional<long double> decimal_number(std::string_view token);

}  // namespace harness::inline compare
