#include "workflow/export_tests.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/text.hpp"
#include "os/files.hpp"
#include "os/folders.hpp"
#include "os/hash.hpp"
#include "problem/clean_text.hpp"
#include "workflow/export_programs.hpp"
#include "workflow/package_jobs.hpp"

namespace harness {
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
    TestExporter(const Setup& setup, const Settings& settings, Sink& sink)
        : panel_(setup.panel),
          solution_(setup.entrants.front().build.program.value()),  // NOLINT: the caller checked
          settings_(settings),
          sink_(sink) {}

    // Distinct cases, in `folder`. A small problem may have fewer than were asked for.
    std::vector<TestCase> draw(std::size_t count, const fs::path& folder) const {
        std::vector<TestCase> tests;
        std::set<std::string> seen;
        for_each_job(panel_, settings_, sink_, "drawing tests", 1, [&](Arena& arena, std::size_t) {
            for (std::size_t k = 0; k < count * attempts_per_export_draw && tests.size() < count;
                 ++k) {
                const fs::path file = arena.folder() / "drawn.in";
                const Drawn drawn = draw_one(arena, settings_.seed + k, file);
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
        for_each_job(panel_, settings_, sink_, "exporting tests", tests.size(),
                     [&](Arena& arena, std::size_t i) {
                         scored[i] =
                             static_cast<char>(write_one(arena, tests[i], folder / names[i]));
                     });
        for (const SampleInteraction& sample : panel_.problem.interactions) {
            const auto test = std::ranges::find(tests, sample.test, &TestCase::name);
            const bool alone =
                std::ranges::count(panel_.problem.tests, sample.test, &TestCase::name) == 0;
            if (test == tests.end() && !(alone && folder.filename() == "sample")) continue;
            const std::string name =
                alone ? icpc_file_name(sample.path.stem().string()) : names[test - tests.begin()];
            copy_test_file(clean_file(sample.path, true), folder / (name + ".interaction"));
        }
        return std::ranges::count(scored, 1);
    }

private:
    enum class Drawn { written, skipped, never };

    Drawn draw_one(Arena& arena, std::uint64_t seed, const fs::path& file) const {
        const Steering steering{.case_seed = seed};
        if (panel_.generator) {
            const std::string argument = std::to_string(seed % (1U << 31));
            const Generated made =
                arena.generate(*panel_.generator, {argument}, steering, file, false);
            if (made.failure) refuse_export_game("drawing a test", *made.failure);
            return made.skipped ? Drawn::skipped : Drawn::written;
        }
        if (!panel_.interactor) return Drawn::never;
        const GameResult game = arena.play({.solution = &solution_, .steering = steering});
        if (game.skipped) return Drawn::skipped;
        if (!game.verdict.accepted())
            refuse_export_game(solution_.name + " on a drawn test", game.verdict);
        if (game.drawn_test.empty()) return Drawn::never;
        write_scratch_file(file, game.drawn_test);
        return Drawn::written;
    }

    bool write_one(Arena& arena, TestCase test, const fs::path& stem) const {
        if (test.answer.empty() && !panel_.interactor) {
            const fs::path answer = arena.folder() / "exported.ans";
            const Program& author = panel_.reference ? *panel_.reference : solution_;
            if (const auto failure = arena.write_answer(author, test, answer)) {
                refuse_export_game("answering " + test.name, *failure);
            }
            test.answer = answer;
        }
        const Verdict verdict = arena.play({.solution = &solution_, .test = test}).verdict;
        if (!verdict.accepted()) refuse_export_game(solution_.name + " on " + test.name, verdict);
        copy_test_file(test.input, stem.string() + ".in");
        copy_test_file(test.answer, stem.string() + ".ans");
        return verdict.score.has_value();
    }

    const Panel& panel_;
    const Program& solution_;
    const Settings& settings_;
    Sink& sink_;
};

}  // namespace

ExportedTests export_tests(const Setup& setup, const fs::path& data,
                           std::optional<std::size_t> draws, const Settings& settings, Sink& sink) {
    const Problem& problem = setup.panel.problem;
    std::vector<TestCase> samples;
    std::vector<TestCase> secrets;
    for (const TestCase& test : problem.tests) {
        (is_sample_test(test.name) ? samples : secrets).push_back(test);
    }
    const TestExporter exporter(setup, settings, sink);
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
    if (secrets.empty() && problem.interactor) secrets.push_back({.name = "1"});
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

}  // namespace harness
