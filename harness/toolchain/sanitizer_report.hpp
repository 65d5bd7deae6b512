// Finds the faulty line of the user's source in what a sanitized program printed as it died.
#pragma once

#include <string>
#include <string_view>

#include "model/program.hpp"

namespace harness {

// "heap-buffer-overflow at a.cpp:5: `v[n] = 1;`"; empty if the report names no line of the program.
std::string sanitizer_finding(const Program& program, std::string_view error_output);

}  // namespace harness
