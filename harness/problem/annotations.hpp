// What setters note in the comments of their solutions, such as `@EXPECTED_GRADES@ AC WA`.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "problem/manifest/manifest.hpp"

namespace harness::inline problem {

// The rest of each line that has `mark`, in a file or in the sources of a folder.
std::vector<Setting> annotations_in(const std::filesystem::path& program, const std::string& mark);

}  // namespace harness::inline problem
