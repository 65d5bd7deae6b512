// One loader per format. Each fills in a Problem whose root, name and format are already set.
#pragma once

#include "problem/problem.hpp"

namespace harness {

void load_spar_format(Problem& problem);
void load_icpc_format(Problem& problem);
void load_polygon_format(Problem& problem);
void load_cms_format(Problem& problem);

// Whether a file of this name makes its folder a package.
bool is_manifest_path(const std::filesystem::path& path);

// Adds the solutions in `folder`'s verdict folders, such as accepted/.
void add_verdict_folders(Problem& problem, const std::filesystem::path& folder);

}  // namespace harness
