// spar's own format: spar.yaml, data/ and a folder of verdict folders.
#include <algorithm>

#include "problem/folder/solutions.hpp"
#include "problem/folder/test_folder.hpp"
#include "problem/formats.hpp"
#include "problem/keys.hpp"
#include "problem/spar/plan.hpp"

namespace harness::spar {

namespace {

void check_spar_version(const Setting& version) {
    if (!version || version.number() == 1) return;
    version.refuse("this spar reads version 1 of spar.yaml, not " + version.scalar,
                   "write `version: 1`, or upgrade spar if the file is from a newer one");
}

}  // namespace

std::filesystem::path test_folder_of(const ProblemTerms& problem, const Setting& manifest) {
    return manifest["tests"] ? existing_path(manifest["tests"], problem.root)
                             : problem.root / "data";
}

void load(Problem& problem) {
    const Setting manifest = read_manifest(problem.root / "spar.yaml");
    check_spar_version(manifest["version"]);
    std::vector<std::string> known = problem_keys();
    for (const std::string& key : known) {
        if (manifest[key]) apply_key(problem, key, manifest[key], problem.root);
    }
    known.insert(known.end(), {"version", "name", "solutions", "groups", "answers"});
    manifest.warn_of_unknown_keys(known, problem.warnings);

    if (manifest["name"]) problem.name = manifest["name"].text();
    if (!manifest["tests"]) add_test_folder(problem, problem.root / "data");
    read_plan(problem, manifest["groups"], test_folder_of(problem, manifest));
    const Setting& solutions = manifest["solutions"];
    if (solutions.kind == Setting::Kind::map) {
        add_listed_solutions(problem, solutions);
    } else if (solutions) {
        add_verdict_folders(problem, existing_path(solutions, problem.root));
    }
}

}  // namespace harness::spar
