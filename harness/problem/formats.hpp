// One loader per format. Each fills in a Problem whose root, name and format are already set.
#pragma once

#include "problem/problem.hpp"

namespace harness::spar {
void load(Problem& problem);
}
namespace harness::icpc {
void load(Problem& problem);
}
namespace harness::polygon {
void load(Problem& problem);
}
namespace harness::cms {
void load(Problem& problem);
}

namespace harness::tps {
void load(Problem& problem);
}

namespace harness::inline problem {

// Whether a file of this name makes its folder a package.
bool is_manifest_path(const std::filesystem::path& path);

}  // namespace harness::inline problem
