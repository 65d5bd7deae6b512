// spar's own format: spar.yaml, data/ and a folder of verdict folders.
#include <algorithm>

#include "model/text.hpp"
#include "os/folders.hpp"
#include "problem/formats.hpp"
#include "problem/keys.hpp"
#include "problem/listing.hpp"
#include "problem/names.hpp"
#include "problem/test_folder.hpp"
#include "toolchain/build.hpp"

namespace harness {
namespace fs = std::filesystem;
namespace {

void check_spar_version(const Setting& version) {
    if (!version || version.number() == 1) return;
    version.refuse("this spar reads version 1 of spar.yaml, not " + version.scalar,
                   "write `version: 1`, or upgrade spar if the file is from a newer one");
}

std::string verdict_folder_help(const std::string& typed) {
    const std::string guess = did_you_mean(typed, verdict_folder_names());
    return guess.empty() ? "use " + listed(verdict_folder_names(), "or") : guess;
}

void add_spar_submission(Problem& problem, const fs::path& path, const std::string& folder,
                         const Rule& rule) {
    Source source = source_at(path);
    source.name = folder + "/" + path.filename().string();
    problem.submissions.push_back({std::move(source), folder, {.rules = {rule}}});
}

// `solutions: {accepted: [a.cpp]}`, for a problem too small for folders.
void add_listed_solutions(Problem& problem, const Setting& solutions) {
    for (const Setting& entry : solutions.entries()) {
        const std::optional<Rule> rule = rule_of_folder(entry.key);
        if (!rule)
            entry.refuse("'" + entry.key + "' is no verdict", verdict_folder_help(entry.key));
        for (const Setting& item : entry.items()) {
            add_spar_submission(problem, existing_path(item, problem.root), entry.key, *rule);
        }
    }
}

}  // namespace

void add_verdict_folders(Problem& problem, const fs::path& folder) {
    for (const fs::directory_entry& entry : entries_of(folder)) {
        const std::string name = entry.path().filename();
        const std::optional<Rule> rule = rule_of_folder(lowercase(name));
        if (rule && entry.is_directory()) {
            for (const fs::directory_entry& solution : entries_of(entry)) {
                add_spar_submission(problem, solution, lowercase(name), *rule);
            }
        } else if (entry.is_directory()) {
            problem.setter_warnings.push_back(
                {{display_path(entry)},
                 "this folder is not named for a verdict, so its solutions are not judged",
                 verdict_folder_help(name)});
        } else if (is_source_file(entry)) {
            problem.setter_warnings.push_back(
                {{display_path(entry)},
                 "this solution has no expected verdict, so it is not judged",
                 "move it into a folder such as accepted/ or wrong_answer/"});
        }
    }
}

void load_spar_format(Problem& problem) {
    const Setting manifest = read_manifest(problem.root / "spar.yaml");
    check_spar_version(manifest["version"]);
    std::vector<std::string> known = problem_keys();
    for (const std::string& key : known) {
        if (manifest[key]) apply_key(problem, key, manifest[key], problem.root);
    }
    known.insert(known.end(), {"version", "name", "solutions"});
    manifest.warn_of_unknown_keys(known, problem.warnings);

    if (manifest["name"]) problem.name = manifest["name"].text();
    if (!manifest["tests"]) add_test_folder(problem, problem.root / "data");
    const Setting& solutions = manifest["solutions"];
    if (solutions.kind == Setting::Kind::map) {
        add_listed_solutions(problem, solutions);
    } else if (solutions) {
        add_verdict_folders(problem, existing_path(solutions, problem.root));
    }
}

}  // namespace harness
