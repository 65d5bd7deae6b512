#include "problem/folder/solutions.hpp"

#include "os/folders.hpp"
#include "problem/keys.hpp"
#include "problem/listing.hpp"
#include "text/words.hpp"
#include "toolchain/build.hpp"

namespace harness::inline problem {
namespace {

namespace fs = std::filesystem;

std::string verdict_folder_help(const std::string& typed) {
    const std::string guess = did_you_mean(typed, verdict_folder_names());
    return guess.empty() ? "use " + listed(verdict_folder_names(), "or") : guess;
}

void add_submission(Problem& problem, const fs::path& path, const std::string& folder,
                    const Rule& rule) {
    Source source = source_at(path);
    source.name = folder + "/" + path.filename().string();
    problem.rules.submissions.push_back({std::move(source), folder, {.rules = {rule}}});
}

}  // namespace

void add_listed_solutions(Problem& problem, const Setting& solutions) {
    for (const Setting& entry : solutions.entries()) {
        const std::optional<Rule> rule = rule_of_folder(entry.key);
        if (!rule)
            entry.refuse("'" + entry.key + "' is no verdict", verdict_folder_help(entry.key));
        for (const Setting& item : entry.items()) {
            add_submission(problem, existing_path(item, problem.root), entry.key, *rule);
        }
    }
}

void add_verdict_folders(Problem& problem, const fs::path& folder) {
    for (const fs::directory_entry& entry : entries_of(folder)) {
        const std::string name = entry.path().filename();
        const std::optional<Rule> rule = rule_of_folder(lowercase(name));
        if (rule && entry.is_directory()) {
            for (const fs::directory_entry& solution : entries_of(entry)) {
                add_submission(problem, solution, lowercase(name), *rule);
            }
        } else if (entry.is_directory()) {
            problem.rules.warnings.push_back(
                {{display_path(entry)},
                 "this folder is not named for a verdict, so its solutions are not judged",
                 verdict_folder_help(name)});
        } else if (is_source_file(entry)) {
            problem.rules.warnings.push_back(
                {{display_path(entry)},
                 "this solution has no expected verdict, so it is not judged",
                 "move it into a folder such as accepted/ or wrong_answer/"});
        }
    }
}

}  // namespace harness::inline problem
