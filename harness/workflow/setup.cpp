#include "workflow/setup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "model/text.hpp"
#include "os/files.hpp"
#include "os/folders.hpp"
#include "os/hash.hpp"
#include "process/containment.hpp"

namespace harness {
namespace {

// One of the problem's programs, and where it goes once built.
struct JudgeJob {
    std::string role;
    Source source;
    std::function<void(Program)> seat;
};

void check_sandbox(const Settings& settings, Sink& sink) {
    if (!settings.sandboxed()) return;
    std::string names;
    std::string causes;
    for (const ContainmentFeature& feature : containment_features()) {
        if (feature.available) continue;
        names += (names.empty() ? "" : ", ") + feature.name;
        causes += feature.name + ": " + feature.detail + "\n";
    }
    if (names.empty()) return;
    const std::string message = "this machine cannot confine programs fully; unguarded: " + names;
    if (settings.sandbox == SandboxMode::require) {
        throw Error(Diagnostic{.message = message,
                               .help = "see `spar doctor`, or drop --sandbox require",
                               .detail = causes});
    }
    static std::atomic<bool> said{false};
    if (said.exchange(true)) return;
    sink.on(Warning{{.message = message, .help = "`spar doctor` says how to get what is missing"}});
}

std::vector<JudgeJob> judge_jobs(Panel& panel, Needs needs) {
    const Problem& problem = panel.problem;
    std::vector<JudgeJob> jobs;
    const auto add_one = [&](const char* role, const std::optional<Source>& source,
                             std::optional<Program>& seat) {
        if (!source) return;
        jobs.push_back({role, *source, [&seat](Program built) { seat = std::move(built); }});
    };
    const auto add_all = [&](const char* role, const std::vector<Source>& sources,
                             std::vector<Program>& seats) {
        for (const Source& source : sources) {
            jobs.push_back(
                {role, source, [&seats](Program built) { seats.push_back(std::move(built)); }});
        }
    };
    add_one("interactor", problem.interactor, panel.interactor);
    add_all("checker", problem.checkers, panel.checkers);
    if (needs.generator) add_one("generator", problem.generator, panel.generator);
    if (needs.validators) add_all("validator", problem.validators, panel.validators);
    if (needs.reference) add_one("reference", problem.reference, panel.reference);
    return jobs;
}

void seat_judge(const JudgeJob& job, Build build) {
    if (build.program) return job.seat(std::move(*build.program));
    throw JudgeBuildError(
        {.where = {display_path(job.source.path)},
         .message = fmt::format("the {} '{}' does not compile", job.role, job.source.name),
         .detail = build.compiler_words});
}

std::string missing_solution_help(const std::filesystem::path& path) {
    const std::filesystem::path folder = path.parent_path();
    std::vector<std::string> neighbours;
    std::error_code absent;
    for (const auto& entry :
         std::filesystem::directory_iterator(folder.empty() ? "." : folder, absent)) {
        neighbours.push_back(entry.path().filename());
    }
    std::ranges::sort(neighbours);
    const std::string guess = did_you_mean(path.filename().string(), neighbours);
    return guess.empty() ? "check the path; name a source file, an executable or a folder" : guess;
}

void hash_words(Hasher& hasher, const std::vector<std::string>& words) {
    for (const std::string& word : words) hasher.add(word);
    hasher.add("\n");
}

void hash_file_if_any(Hasher& hasher, const std::filesystem::path& path) {
    std::filesystem::is_regular_file(path) ? hasher.add_file(path) : hasher.add("none");
}

void hash_problem(Hasher& hasher, const Problem& problem) {
    const Limits& limits = problem.limits;
    hasher.add(fmt::format("{} {} {} {} {} {} {} {} {}", limits.time_s, limits.memory_mib,
                           limits.output_mib, limits.wall_s(), limits.judge_time_s(),
                           name_of(problem.protocol), static_cast<int>(problem.passes),
                           problem.solution_processes, problem.solution_takes_pipes));
    hash_words(hasher, {problem.input_file, problem.output_file});
    hash_words(hasher, problem.judge_arguments);
    if (problem.interactor_arguments) hash_words(hasher, *problem.interactor_arguments);
    for (const TestCase& test : problem.tests) {
        hasher.add(test.name);
        hash_file_if_any(hasher, test.input);
        hash_file_if_any(hasher, test.answer);
        hash_words(hasher, test.judge_arguments);
        hash_words(hasher, test.solution_arguments);
    }
}

}  // namespace

Source solution_source(const Problem& problem, const std::string& path) {
    std::error_code absent;
    if (!std::filesystem::exists(path, absent)) {
        throw Error("there is no solution '" + path + "'", missing_solution_help(path));
    }
    Source source = problem.solution_template;
    source.path = std::filesystem::absolute(path);
    source.name = path;
    return source;
}

Setup set_up(Problem problem, const std::vector<Source>& solutions, Needs needs,
             const Settings& settings, Sink& sink) {
    for (const Diagnostic& warning : problem.warnings) sink.on(Warning{warning});
    check_sandbox(settings, sink);
    if (!settings.transcripts.empty()) {
        const AtomicFile trial(settings.transcripts / "transcript");  // now, not after the games
    }
    Setup setup{.panel = {.problem = std::move(problem)}, .build = settings.build};
    const Limits& limits = setup.panel.problem.limits;
    setup.build.memory_mib = limits.memory_mib;
    const BuildOptions judge_options{.sandbox = settings.build.sandbox,
                                     .include_dirs = settings.build.include_dirs,
                                     .memory_mib = limits.judge_memory_mib};

    const std::vector<JudgeJob> judges = judge_jobs(setup.panel, needs);
    std::vector<BuildJob> jobs;
    jobs.reserve(judges.size() + solutions.size());
    for (const JudgeJob& judge : judges) jobs.push_back({judge.source, judge_options});
    for (Source solution : solutions) {
        if (!settings.language.empty()) solution.language = settings.language;
        jobs.push_back({std::move(solution), setup.build});
    }
    std::vector<Build> builds = build_all(jobs, settings.workers, [&](const Source& source) {
        sink.on(Progress{"compiling " + source.name});
    });

    for (std::size_t i = 0; i < builds.size(); ++i) {
        setup.inputs.insert(setup.inputs.end(), builds[i].inputs.begin(), builds[i].inputs.end());
        if (i < judges.size()) {
            seat_judge(judges[i], std::move(builds[i]));
        } else {
            setup.entrants.push_back({jobs[i].source, std::move(builds[i])});
        }
    }
    return setup;
}

std::string fingerprint_of(const Setup& setup) {
    const Panel& panel = setup.panel;
    Hasher hasher;
    hash_problem(hasher, panel.problem);
    for (const auto* judge : {&panel.interactor, &panel.generator, &panel.reference}) {
        hasher.add(judge->has_value() ? (*judge)->hash : "");
    }
    for (const auto* judges : {&panel.checkers, &panel.validators}) {
        for (const Program& judge : *judges) hasher.add(judge.hash);
    }
    hash_words(hasher, {setup.build.standard, setup.build.sanitize ? "sanitize" : ""});
    hash_words(hasher, setup.build.extra_flags);
    for (const Entrant& entrant : setup.entrants) {
        if (entrant.build.program) {
            hasher.add(entrant.build.program->hash);
        } else {
            hash_file_if_any(hasher, entrant.source.path);
        }
    }
    return hasher.hex();
}

}  // namespace harness
