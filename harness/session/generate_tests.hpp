// Makes the inputs and answers that a package only describes, once, in the cache.
#pragma once

#include <filesystem>
#include <vector>

#include "session/session.hpp"

namespace harness::inline session {

struct MadeFile {
    std::filesystem::path home;    // where it belongs in the package
    std::filesystem::path source;  // where it is
};

// Follows each test's recipe, and gives the files that the package lacks. A generator or solution
// that fails is an Error with the judge-error status.
std::vector<MadeFile> generate_tests(const Session& session, std::vector<TestCase>& tests);

}  // namespace harness::inline session
