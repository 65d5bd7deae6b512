#include "problem/folder/test_folder.hpp"

#include <set>

#include "os/folders.hpp"
#include "problem/folder/test_layout.hpp"
#include "problem/listing.hpp"
#include "text/words.hpp"

namespace harness::inline problem {
namespace {

void add_test(Problem& problem, const std::filesystem::path& folder, const TestFiles& test) {
    problem.tests.cases.push_back({.name = test.name,
                                   .input = folder / test.input,
                                   .answer = test.answer.empty() ? "" : folder / test.answer});
}

}  // namespace

void add_tests(Problem& problem, const std::filesystem::path& folder,
               const std::vector<std::string>& files) {
    std::set<std::string> answers;
    for (const TestFiles& test : pair_test_files(files)) {
        add_test(problem, folder, test);
        answers.insert(test.answer);
    }
    for (const std::string& file : files) {
        const std::string lower = lowercase(file);
        if (lower.ends_with(".interaction")) {
            problem.tests.interactions.push_back({folder / file, file.substr(0, file.rfind('.'))});
        } else if (lower.ends_with(".ans") && !answers.contains(file)) {
            problem.warnings.push_back({{display_path(folder / file)},
                                        "this answer has no input, so it is not a test",
                                        "add the .in file of the same name, or remove it"});
        }
    }
}

void add_test_folder(Problem& problem, const std::filesystem::path& folder) {
    add_tests(problem, folder, files_below(folder));
}

void add_test_file(Problem& problem, const std::filesystem::path& input) {
    std::vector<std::string> neighbours;
    for (const auto& entry : entries_of(input.parent_path())) {
        if (entry.is_regular_file()) neighbours.push_back(entry.path().filename());
    }
    for (const TestFiles& test : pair_test_files(neighbours)) {
        if (test.input == input.filename()) add_test(problem, input.parent_path(), test);
    }
}

}  // namespace harness::inline problem
