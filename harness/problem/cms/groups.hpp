// A CMS task's subtasks and points, from task.yaml or gen/GEN.
#pragma once

#include "problem/manifest/manifest.hpp"
#include "problem/problem.hpp"

namespace harness::cms {

TestGroup groups_of(const Problem& problem, const Setting& manifest);

}  // namespace harness::cms
