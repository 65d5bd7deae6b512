// How to make tests that a package only describes.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace harness::inline problem {

struct TestRecipe {
    std::size_t generator = 0;  // in Tests::programs
    std::vector<std::string> arguments;
    std::string from_file;  // the generator writes this file; empty: its stdout
};

}  // namespace harness::inline problem
