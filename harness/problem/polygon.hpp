// What the parts of the Polygon loader share.
#pragma once

#include "problem/manifest.hpp"
#include "problem/problem.hpp"

namespace harness {

// The child or attribute that the format requires `element` to have.
const Setting& polygon_required(const Setting& element, const char* name);

// The program whose <source> is under `element`.
Source polygon_program(const Problem& problem, const Setting& element);

void load_polygon_tests(Problem& problem, const Setting& manifest, const Setting& testset);

}  // namespace harness
