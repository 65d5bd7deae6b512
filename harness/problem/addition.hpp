// One more test for a problem, in that problem's own format.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "os/new_files.hpp"
#include "problem/problem.hpp"

namespace harness::inline problem {

struct TestToAdd {
    std::string name;  // gets a number if it is taken
    std::string input;
    std::optional<std::string> answer;
    std::string group;           // as the problem names it; empty: it has none
    std::filesystem::path near;  // a folder that holds tests of that group, if any does
};

// What a format needs done.
struct Addition {
    std::filesystem::path input;
    NewFiles files;                                      // by absolute path
    std::map<std::filesystem::path, std::string> lists;  // files that list tests, with it added

    // The test's files, in `folder` under a name that is free there.
    void place(const TestToAdd& test, const std::filesystem::path& folder,
               const std::string& input_extension, const std::string& answer_extension = "");
};

// Makes new files only, and adds to the file that lists the tests where the format has one.
// Gives the path of the new input.
std::filesystem::path write_added_test(const ProblemTerms& problem, const TestToAdd& test);

// `text` with `line` after its first `count` lines, ended as its other lines are.
std::string with_line(const std::string& text, std::size_t count, const std::string& line);

}  // namespace harness::inline problem

namespace harness::icpc {
Addition addition_for(const ProblemTerms& problem, const TestToAdd& test);
}
namespace harness::polygon {
Addition addition_for(const ProblemTerms& problem, const TestToAdd& test);
}
namespace harness::cms {
Addition addition_for(const ProblemTerms& problem, const TestToAdd& test);
}
namespace harness::tps {
Addition addition_for(const ProblemTerms& problem, const TestToAdd& test);
}
