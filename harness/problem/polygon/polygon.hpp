// What the parts of the Polygon loader share.
#pragma once

#include <cstddef>
#include <string>

#include "problem/manifest/manifest.hpp"
#include "problem/problem.hpp"

namespace harness::polygon {

// The child or attribute that the format requires `element` to have.
const Setting& required_in(const Setting& element, const char* name);

// The program whose <source> is under `element`.
Source program_in(const Problem& problem, const Setting& element);

// "tests/%02d" and 7 give "tests/07". The pattern is never handed to printf.
std::string numbered_path(const Setting& pattern, std::size_t number);

// The one that spar judges.
Setting main_testset(const Setting& judging);

void load_tests(Problem& problem, const Setting& manifest, const Setting& testset);

}  // namespace harness::polygon
