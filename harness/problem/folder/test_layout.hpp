// Which files of a plain folder are inputs, and which answer goes with each. It looks at names
// alone.
#pragma once

#include <string>
#include <vector>

namespace harness::inline problem {

struct TestFiles {
    std::string name;
    std::string input;
    std::string answer;  // empty: none

    bool operator==(const TestFiles&) const = default;
};

// `files` are relative paths. The tests come in natural order of name.
std::vector<TestFiles> pair_test_files(const std::vector<std::string>& files);

}  // namespace harness::inline problem
