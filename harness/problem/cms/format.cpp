// CMS task folders in the Italian layout: task.yaml, input/, output/, check/, sol/ and gen/GEN.
#include "os/folders.hpp"
#include "problem/cms/groups.hpp"
#include "problem/folder/test_folder.hpp"
#include "problem/formats.hpp"
#include "problem/keys.hpp"
#include "problem/listing.hpp"
#include "problem/store.hpp"
#include "toolchain/build.hpp"

namespace harness::cms {
namespace fs = std::filesystem;
namespace {

void warn_of_unknown_task_keys(Problem& problem, const Setting& manifest) {
    std::vector<std::string> keys{"name",
                                  "nome_breve",
                                  "title",
                                  "nome",
                                  "time_limit",
                                  "timeout",
                                  "memory_limit",
                                  "memlimit",
                                  "infile",
                                  "outfile",
                                  "n_input",
                                  "total_value",
                                  "output_only",
                                  "num_processes",
                                  "user_io",
                                  "score_type",
                                  "score_type_parameters",
                                  "score_mode",
                                  "score_precision",
                                  "public_testcases",
                                  "risultati",
                                  "primary_language",
                                  "feedback_level",
                                  "version",
                                  "difficulty",
                                  "syllabuslevel"};
    for (const Setting& entry : manifest.entries()) {
        // These ration contestants' submissions, and bear on no verdict.
        const std::string& key = entry.key;
        if (key.starts_with("token_") || key.starts_with("max_") || key.starts_with("min_")) {
            keys.push_back(key);
        }
    }
    manifest.warn_of_unknown_keys(keys, problem.warnings);
}

// Its source if that is there, else the built file that CMS itself takes.
std::optional<Source> cms_program(const Problem& problem, const std::vector<std::string>& places) {
    for (const std::string& place : places) {
        const fs::path built = problem.root / place;
        for (const fs::directory_entry& entry : entries_of(built.parent_path())) {
            if (entry.path().stem() == built.filename() && is_source_file(entry)) {
                return source_at(entry);
            }
        }
        if (fs::is_regular_file(built)) return source_at(built);
    }
    return std::nullopt;
}

bool is_cms_grader(const fs::path& file) {
    return file.stem() == "grader" || file.stem() == "stub";
}

// Lays sol/'s graders and headers out as an ICPC include/ folder.
fs::path cms_overlay(Problem& problem) {
    std::vector<fs::path> graders;
    std::vector<fs::path> headers;
    Hasher key;
    for (const fs::directory_entry& entry : entries_of(problem.root / "sol")) {
        const fs::path& file = entry.path();
        const bool header = file.extension() == ".h" || file.extension() == ".hpp";
        if (!header && !(is_cms_grader(file) && is_source_file(file))) continue;
        if (!header && file.extension() != ".c" && file.extension() != ".cpp") {
            problem.warnings.push_back(
                {{display_path(file)},
                 "spar builds CMS graders and stubs only for C and C++",
                 "join this one and the solution in a folder, and run that"});
            continue;
        }
        if (!is_inside(fs::canonical(file), fs::canonical(problem.root))) {
            throw Error({{display_path(file)},
                         "this leads outside the package",
                         "put a copy of it in the package"});
        }
        (header ? headers : graders).push_back(file);
        key.add(stamp_of(file));
    }
    if (graders.empty()) return {};
    return stored_folder(key.add("cms overlay").hex(), [&](const fs::path& overlay) {
        for (const fs::path& grader : graders) {
            const fs::path folder = overlay / grader.extension().string().substr(1);
            make_folders(folder);
            fs::copy(grader, folder);
            for (const fs::path& header : headers)
                fs::copy(header, folder, fs::copy_options::skip_existing);
        }
    });
}

// CMS keeps no expectations. By custom, solution.* is the right one.
void read_cms_solutions(Problem& problem) {
    for (const fs::directory_entry& entry : entries_of(problem.root / "sol")) {
        const fs::path& file = entry.path();
        const std::string stem = file.stem();
        if (!is_source_file(file) || is_cms_grader(file) || stem.starts_with("template")) continue;
        const bool right = stem == "solution" || stem == "soluzione" || stem == "sol";
        Source source = problem.solution_template;
        source.path = file;
        source.name = "sol/" + file.filename().string();
        if (right && !problem.judges.reference) problem.judges.reference = source;
        const Rule rule = rule_of_folder(right ? "accepted" : "").value_or(Rule{});
        problem.rules.submissions.push_back(
            {std::move(source), right ? "accepted" : "", {.rules = {rule}}});
    }
}

void read_cms_tests(Problem& problem) {
    std::vector<std::string> files;
    for (const std::string folder : {"input/", "output/"}) {
        for (const std::string& file : files_below(problem.root / folder))
            files.push_back(folder + file);
    }
    add_tests(problem, problem.root, files);
    if (!problem.tests.cases.empty()) return;
    throw Error({{display_path(problem.root / "input")},
                 "this task has no tests, and spar does not run gen/GEN",
                 "make input/ and output/ first, with cmsMake or task-maker"});
}

}  // namespace

void load(Problem& problem) {
    const Setting manifest = read_manifest(problem.root / "task.yaml");
    warn_of_unknown_task_keys(problem, manifest);
    if (manifest["output_only"] && manifest["output_only"].boolean()) {
        manifest["output_only"].refuse("spar does not support output-only tasks",
                                       "they have no program to run; use CMS itself");
    }
    problem.calls.protocol = Protocol::cms;
    problem.tests.may_be_pasted = false;
    for (const char* key : {"timeout", "time_limit"}) {
        if (manifest[key]) apply_key(problem, "time-limit", manifest[key], problem.root);
    }
    for (const char* key : {"memlimit", "memory_limit"}) {
        if (manifest[key]) apply_key(problem, "memory-limit", manifest[key], problem.root);
    }
    problem.judges.interactor = cms_program(problem, {"check/manager", "cor/manager"});
    if (problem.judges.interactor) {
        if (const Setting& count = manifest["num_processes"]) {
            apply_key(problem, "processes", count, problem.root);
        }
        const Setting& io = manifest["user_io"];
        problem.calls.solution_takes_pipes = !io || io.choice({"std_io", "fifo_io"}) == 1;
    } else {
        // A key that is there but empty means a standard stream.
        const auto stream = [&](const char* key, const char* usual) {
            return manifest[key].key.empty() ? usual : stream_file_in(manifest[key]);
        };
        problem.calls.input_file = stream("infile", "input.txt");
        problem.calls.output_file = stream("outfile", "output.txt");
        if (auto checker = cms_program(problem, {"check/checker", "cor/correttore"})) {
            problem.judges.checkers = {std::move(*checker)};
        } else {
            problem.calls.judge_arguments = {"case_sensitive"};
        }
    }
    problem.solution_template.overlay_root = cms_overlay(problem);
    read_cms_solutions(problem);
    read_cms_tests(problem);
    problem.scoring.scored = true;
    problem.scoring.groups = groups_of(problem, manifest);
}

}  // namespace harness::cms
