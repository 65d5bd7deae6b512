#include "commands/export/tests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "commands/export/programs.hpp"
#include "os/files.hpp"
#include "os/folders.hpp"
#include "os/hash.hpp"
#include "problem/clean_text.hpp"
#include "session/workers.hpp"
#include "text/words.hpp"

namespace harness::commands::exporting {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t default_export_draws = 20;
constexpr std::size_t attempts_per_export_draw = 50;

bool is_sample_test(const std::string& name) {
    const std::string lower = lowercase(name);
    return !lower.starts_with("secret/") &&
           (lower.find("sample") != std::string::npos || lower.starts_with("example"));
}

// ICPC judges run tests in plain alphabetical order, so names get numbers if they need them.
std::vector<std::string> ordered_icpc_names(const std::vector<TestCase>& tests) {
    std::vector<std::string> names;
    for (const TestCase& test : tests) {
        const bool grouped = test.name.starts_with("sample/") || test.name.starts_with("secret/");
        names.push_back(icpc_file_name(test.name.substr(grouped ? 7 : 0)));
    }
    if (std::ranges::adjacent_find(names, std::greater_equal{}) == names.end()) return names;
    for (std::size_t i = 0; i < names.size(); ++i) {
        names[i] = fmt::format("{:0{}}-{}", i + 1, std::to_string(names.size()).size(), names[i]);
    }
    return names;
}

void copy_test_file(const fs::path& from, const fs::path& to) {
    AtomicFile file(to);
    if (!from.empty()) for_each_chunk(from, [&](std::string_view bytes) { file.write(bytes); });
    file.commit();
}

[[noreturn]] void refuse_export_game(const std::string& doing, const Verdict& verdict) {
    throw Error(
        {.message = fmt::format("{} gave {}: {}", doing, name_of(verdict.kind), verdict.message),
         .help = "nothing was exported; `spar verify` shows more",
         .detail = verdict.detail},
        exit_status_of(verdict.kind));
}

class TestExporter {
public:
    TestExporter(const Session& session, std::uint64_t seed)
        : session_(session),
          solution_(session.entrants.front().build.program.value()),  // NOLINT: the caller checked
          seed_(seed) {}

    // Distinct cases, in `folder`. A small problem may have fewer than were asked for.
    std::vector<TestCase> draw(std::size_t count, const fs::path& folder) const {
        std::vector<TestCase> tests;
        std::set<std::string> seen;
        for_each_job(session_, "drawing tests", 1, [&](Runner& runner, std::size_t) {
            for (std::size_t k = 0; k < count * attempts_per_export_draw && tests.size() < count;
                 ++k) {
                const fs::path file = runner.folder() / "drawn.in";
                const Drawn drawn = draw_one(runner, seed_ + k, file);
                if (drawn == Drawn::never) return;
                if (drawn == Drawn::skipped || !seen.insert(Hasher().add_file(file).hex()).second)
                    continue;
                const std::string name =
                    fmt::format("drawn-{:0{}}", tests.size() + 1, std::to_string(count).size());
                copy_test_file(file, folder / name);
                tests.push_back({.name = name, .input = folder / name});
            }
        });
        return tests;
    }

    // Says how many of them were scored.
    std::size_t write(const std::vector<TestCase>& tests, const fs::path& folder) const {
        const std::vector<std::string> names = ordered_icpc_names(tests);
        std::vector<char> scored(tests.size());
        for_each_job(session_, "exporting tests", tests.size(), [&](Runner& runner, std::size_t i) {
            scored[i] = static_cast<char>(write_one(runner, tests[i], folder / names[i]));
        });
        for (const SampleInteraction& sample : session_.tests.interactions) {
            const auto test = std::ranges::find(tests, sample.test, &TestCase::name);
            const bool alone =
                std::ranges::count(session_.tests.cases, sample.test, &TestCase::name) == 0;
            if (test == tests.end() && !(alone && folder.filename() == "sample")) continue;
            const std::string name =
                alone ? icpc_file_name(sample.path.stem().string()) : names[test - tests.begin()];
            copy_test_file(clean_file(sample.path, true), folder / (name + ".interaction"));
        }
        return std::ranges::count(scored, 1);
    }

private:
    enum class Drawn { written, skipped, never };

    Drawn draw_one(Runner& runner, std::uint64_t seed, const fs::path& file) const {
        const Steering steering{.case_seed = seed};
        if (session_.panel.generator) {
            const std::string argument = std::to_string(seed % (1U << 31));
            const Generated made =
                runner.generate(*session_.panel.generator, {argument}, steering, file, Start::cold);
            if (made.failure) refuse_export_game("drawing a test", *made.failure);
            return made.skipped ? Drawn::skipped : Drawn::written;
        }
        if (!session_.panel.interactor) return Drawn::never;
        const GameResult game = runner.play({.solution = &solution_, .steering = steering});
        if (game.skipped) return Drawn::skipped;
        if (!game.verdict.accepted())
            refuse_export_game(solution_.name + " on a drawn test", game.verdict);
        if (game.drawn_test.empty()) return Drawn::never;
        write_scratch_file(file, game.drawn_test);
        return Drawn::written;
    }

    bool write_one(Runner& runner, TestCase test, const fs::path& stem) const {
        if (test.answer.empty() && !session_.panel.interactor) {
            const fs::path answer = runner.folder() / "exported.ans";
            const Program& author =
                session_.panel.reference ? *session_.panel.reference : solution_;
            if (const auto failure = runner.write_answer(author, test, answer)) {
                refuse_export_game("answering " + test.name, *failure);
            }
            test.answer = answer;
        }
        const Verdict verdict = runner.play({.solution = &solution_, .test = test}).verdict;
        if (!verdict.accepted()) refuse_export_game(solution_.name + " on " + test.name, verdict);
        copy_test_file(test.input, stem.string() + ".in");
        copy_test_file(test.answer, stem.string() + ".ans");
        return verdict.score.has_value();
    }

    const Session& session_;
    const Program& solution_;
    std::uint64_t seed_;
};

}  // namespace

ExportedTests export_tests(const Session& session, const fs::path& data,
                           std::optional<std::size_t> draws, std::uint64_t seed) {
    const ProblemTerms& problem = session.problem;
    std::vector<TestCase> samples;
    std::vector<TestCase> secrets;
    for (const TestCase& test : session.tests.cases) {
        (is_sample_test(test.name) ? samples : secrets).push_back(test);
    }
    const TestExporter exporter(session, seed);
    const TempFolder drawn_folder;
    const std::size_t wanted = draws.value_or(secrets.empty() ? default_export_draws : 0);
    const std::vector<TestCase> drawn =
        wanted == 0 ? std::vector<TestCase>{} : exporter.draw(wanted, drawn_folder.path());
    if (drawn.empty() && draws > 0U) {
        throw Error("no test could be drawn",
                    "give a --generator, or let the interactor draw with judge.hidden");
    }
    secrets.insert(secrets.end(), drawn.begin(), drawn.end());

    // The format insists on a secret test.
    if (secrets.empty()) secrets = samples;
    if (secrets.empty() && problem.judges.interactor) secrets.push_back({.name = "1"});
    if (secrets.empty()) throw Error("the problem has no tests", "add some, or a --generator");

    const std::size_t count = samples.size() + secrets.size();
    const std::size_t scored =
        exporter.write(samples, data / "sample") + exporter.write(secrets, data / "secret");
    if (scored != 0 && scored != count) {
        throw Error("the judge gives a score on some tests and none on others",
                    "in an ICPC package it must score every accepted game, or none");
    }
    return {.count = count, .drawn = drawn.size(), .scored = scored != 0};
}

}  // namespace harness::commands::exporting
