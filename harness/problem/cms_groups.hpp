// A CMS task's subtasks and points, from task.yaml or gen/GEN.
#pragma once

#include "problem/manifest.hpp"
#include "problem/problem.hpp"

namespace harness {

TestGroup cms_groups(const Problem& problem, const Setting& manifest);

}  // namespace harness
