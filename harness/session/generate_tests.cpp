#include "session/generate_tests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "os/files.hpp"
#include "problem/listing.hpp"
#include "problem/recipe.hpp"
#include "problem/store.hpp"
#include "session/workers.hpp"
#include "text/words.hpp"

namespace harness::inline session {
namespace fs = std::filesystem;
namespace {

// A source and all that it may include, so that finding a cached test needs no compiler.
void add_source_stamps(Hasher& key, const Source& source) {
    key.add(source.language);
    if (fs::is_directory(source.path)) {
        for (const auto& file : files_below(source.path)) key.add(stamp_of(source.path / file));
    } else {
        key.add(stamp_of(source.path));
    }
    std::vector<fs::path> folders = source.include_dirs;
    folders.push_back(source.path.parent_path());
    for (const fs::path& folder : folders) {
        for (const fs::directory_entry& entry : entries_of(folder)) {
            const bool shared = entry.path().extension().string().starts_with(".h") ||
                                entry.path().extension() == source.path.extension();
            if (shared && entry.is_regular_file()) key.add(stamp_of(entry));
        }
    }
}

std::string stamp_of_source(const Source& source) {
    Hasher key;
    add_source_stamps(key, source);
    return key.hex();
}

[[noreturn]] void fail_to_make(const std::string& what, const Verdict& failure) {
    throw Error({.message = "cannot make " + what + ": " + failure.message,
                 .help = "correct that program or its command in the package",
                 .detail = failure.detail},
                ExitStatus::judge_error);
}

// One call may write several tests, as files.
void run_generator_call(Runner& runner, const Program& generator, const TestCase& test,
                        const TestRecipe& recipe, const fs::path& folder) {
    const fs::path output = runner.folder() / "generated";
    const Generated made = runner.generate(generator, recipe.arguments, {}, output, Start::cold);
    if (made.failure) fail_to_make("test '" + test.name + "'", *made.failure);
    fs::copy_file(output, folder / "stdout");
    fs::create_directory(folder / "files");
    for (const fs::directory_entry& entry : entries_of(runner.generator_scratch())) {
        if (entry.is_regular_file() && !entry.is_symlink()) {
            fs::copy_file(entry, folder / "files" / entry.path().filename());
        }
    }
}

// Generators that write files may pad the numbers in their names.
fs::path generated_input(const fs::path& folder, const TestCase& test, const TestRecipe& recipe) {
    const auto unpadded = [](const std::string& name) {
        return name.substr(std::min(name.find_first_not_of('0'), name.size()));
    };
    const std::string wanted = unpadded(recipe.from_file.empty() ? test.name : recipe.from_file);
    if (recipe.from_file.empty() && fs::file_size(folder / "stdout") > 0) return folder / "stdout";
    for (const fs::directory_entry& entry : entries_of(folder / "files")) {
        if (unpadded(entry.path().filename()) == wanted) return entry;
    }
    if (recipe.from_file.empty()) return folder / "stdout";
    fail_to_make("test '" + test.name + "'",
                 {.message = "its generator wrote no file '" + recipe.from_file + "'"});
}

void generate_inputs(Session& session) {
    std::map<std::size_t, std::string> stamps;
    std::map<const TestCase*, std::string> keys;
    std::map<std::string, std::pair<const TestCase*, TestRecipe>> missing;
    for (const TestCase& test : session.tests.cases) {
        if (!test.recipe) continue;
        std::string& stamp = stamps[test.recipe->generator];
        if (stamp.empty()) stamp = stamp_of_source(session.tests.programs[test.recipe->generator]);
        Hasher key;
        key.add("input").add(stamp);
        for (const std::string& argument : test.recipe->arguments) key.add(argument);
        keys[&test] = key.hex();
        if (!find_stored(key.hex())) missing.emplace(key.hex(), std::pair(&test, *test.recipe));
    }
    if (!missing.empty()) {
        const std::vector calls(missing.begin(), missing.end());
        std::map<std::size_t, std::size_t> built_at;
        std::vector<Source> sources;
        for (const auto& [key, call] : calls) {
            if (built_at.emplace(call.second.generator, sources.size()).second) {
                sources.push_back(session.tests.programs[call.second.generator]);
            }
        }
        const std::vector<Program> generators = build_judges(session, sources);
        const auto make = [&](Runner& runner, std::size_t index) {
            const auto& call = calls[index].second;
            stored_folder(calls[index].first, [&](const fs::path& folder) {
                run_generator_call(runner, generators[built_at.at(call.second.generator)],
                                   *call.first, call.second, folder);
            });
        };
        for_each_job(session, "generating tests", calls.size(), make);
    }
    for (TestCase& test : session.tests.cases) {
        if (!test.recipe) continue;
        test.input = generated_input(find_stored(keys[&test]).value_or(""), test, *test.recipe);
        test.recipe.reset();
    }
}

void generate_answers(Session& session, const Source& reference) {
    const ProblemTerms& problem = session.problem;
    Hasher makers;
    add_source_stamps(makers, reference);
    if (problem.judges.interactor) add_source_stamps(makers, *problem.judges.interactor);
    std::vector<std::pair<TestCase*, std::string>> missing;
    for (TestCase& test : session.tests.cases) {
        if (!test.answer.empty()) continue;
        const auto key = Hasher().add("answer").add(makers.hex()).add(stamp_of(test.input)).hex();
        if (const auto folder = find_stored(key)) {
            test.answer = *folder / "answer";
        } else {
            missing.emplace_back(&test, key);
        }
    }
    if (missing.empty()) return;
    if (!session.panel.reference) session.panel.reference = build_judges(session, {reference})[0];
    const Program& solution = *session.panel.reference;
    std::vector<fs::path> answers(missing.size());
    const auto make = [&](Runner& runner, std::size_t index) {
        const TestCase& test = *missing[index].first;
        const fs::path folder = stored_folder(missing[index].second, [&](const fs::path& draft) {
            const fs::path answer = runner.folder() / "generated";
            if (const auto failure = runner.write_answer(solution, test, answer)) {
                fail_to_make("the answer to test '" + test.name + "'", *failure);
            }
            fs::copy_file(answer, draft / "answer");
        });
        answers[index] = folder / "answer";
    };
    for_each_job(session, "making answers", missing.size(), make);
    for (std::size_t i = 0; i < missing.size(); ++i) missing[i].first->answer = answers[i];
}

}  // namespace

void generate_tests(Session& session) {
    generate_inputs(session);
    const ProblemTerms& problem = session.problem;
    if (session.tests.answers_from_reference && problem.judges.reference) {
        generate_answers(session, *problem.judges.reference);
    }
}

}  // namespace harness::inline session
