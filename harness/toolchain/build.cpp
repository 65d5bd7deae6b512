#include "toolchain/build.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>

#include "model/diagnostic.hpp"
#include "os/folders.hpp"
#include "toolchain/compile.hpp"
#include "toolchain/hooks.hpp"
#include "toolchain/plan.hpp"

namespace harness::inline toolchain {
namespace fs = std::filesystem;
namespace {

std::string shown_name(const Source& source) {
    return source.name.empty() ? display_path(source.path) : source.name;
}

Build build_of_executable(const Source& source, const fs::path& path) {
    return {.program = Program{.name = shown_name(source),
                               .source = path,
                               .hash = Hasher().add_file(path).hex(),
                               .argv = {path},
                               .readable = {path},
                               .flush_help = "flush standard output after each line"},
            .inputs = {path}};
}

Program program_in(const BuildPlan& plan, const CacheEntry& entry, const Record& record) {
    const Language& language = plan.language();
    Placeholders values = placeholders_for(plan, entry);
    values["{main_class}"] = {first_of(record, "main_class")};
    Program program{
        .name = shown_name(plan.job.source),
        .source = plan.layout.path,
        .hash = plan.bundle.source_hash(),
        .language = language.name,
        .argv = plan.layout.kind == Layout::Kind::scripts
                    ? script_command(entry.src() / plan.bundle.main)
                    : expanded(language.list("run"), values),
        .environment = expanded(language.list("environment"), values),
        .readable = {entry.folder()},
        .runtime = runtime_of(plan),
        .sanitized = plan.flags.sanitized,
        .traced = plan.job.options.traced && runtime_of(plan) != Runtime::none,
        .shortcut = plan.job.options.shortcut && runtime_of(plan) == Runtime::native,
        .flush_help = language.text("flush_help"),
        .memory_marks = language.list("memory_marks"),
        .stack_marks = language.list("stack_marks"),
        .exception_marks = language.list("exception_marks"),
        .service_threads = language.list("service_threads"),
    };
    program.environment.emplace_back("ONLINE_JUDGE=1");
    if (program.sanitized) append(program.environment, language.list("sanitize_environment"));
    if (program.flush_help.empty()) program.flush_help = "flush standard output after each line";
    for (const Installed& tool : toolchain_of(language).tools()) {
        if (tool.path != program.argv.front()) continue;
        for (fs::path& folder : tool.folders()) program.readable.push_back(std::move(folder));
    }
    for (const std::string& library : expanded(language.list("libraries"), values)) {
        program.readable.emplace_back(library);
    }
    return program;
}

Build build_from(const BuildPlan& plan, const CacheEntry& entry, const Compiled& compiled) {
    Build build{.compiler_words = words_for_user(compiled.words, plan, entry),
                .inputs = plan.bundle.inputs()};
    if (compiled.record) build.program = program_in(plan, entry, *compiled.record);
    return build;
}

struct CacheMiss {
    std::size_t job = 0;
    BuildPlan plan;
    std::optional<HeaderRequest> wanted_header;
    std::exception_ptr error;
};

Build build_miss(CacheMiss& miss) {
    constexpr int most_attempts = 3;
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
        const CacheEntry entry(miss.plan.key);
        Compiled compiled = compile_into(miss.plan, entry);
        miss.wanted_header = std::move(compiled.wanted_header);
        if (!compiled.raced) return build_from(miss.plan, entry, compiled);
        miss.plan = plan_build(miss.plan.job, miss.plan.layout);
    }
    throw Error("the headers of '" + shown_name(miss.plan.job.source) + "' keep changing",
                "run spar again once they have been saved");
}

void build_misses(std::vector<CacheMiss>& misses, std::vector<Build>& builds, unsigned workers,
                  const std::function<void(const Source&)>& compiling) {
    std::atomic<std::size_t> next{0};
    std::mutex telling;
    const auto work = [&] {
        for (std::size_t index = 0; (index = next++) < misses.size();) {
            CacheMiss& miss = misses[index];
            try {
                if (const std::lock_guard lock(telling); compiling) compiling(miss.plan.job.source);
                builds[miss.job] = build_miss(miss);
            } catch (...) {
                miss.error = std::current_exception();
                next = misses.size();
            }
        }
    };
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>(workers, misses.size())) {
        helpers.emplace_back(work);
    }
    work();
}

}  // namespace

std::vector<Build> build_all(const std::vector<BuildJob>& jobs, unsigned workers,
                             const std::function<void(const Source&)>& compiling) {
    std::vector<Build> builds(jobs.size());
    std::vector<CacheMiss> misses;
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        Layout layout = layout_of(jobs[index].source);
        if (layout.kind == Layout::Kind::executable) {
            builds[index] = build_of_executable(jobs[index].source, layout.path);
            continue;
        }
        BuildPlan plan = plan_build(jobs[index], std::move(layout));
        const CacheEntry entry(plan.key);
        if (const std::optional<Record> record = entry.find()) {
            builds[index] = build_from(plan, entry, {record, first_of(*record, "words")});
        } else {
            misses.push_back({index, std::move(plan)});
        }
    }
    if (misses.empty()) return builds;

    build_misses(misses, builds, workers, compiling);
    for (const CacheMiss& miss : misses) {
        if (miss.error) std::rethrow_exception(miss.error);
    }
    trim_cache();
    for (const CacheMiss& miss : misses) {
        if (miss.wanted_header) precompile_in_background(*miss.wanted_header);
    }
    return builds;
}

std::optional<std::string> missing_toolchain(const Source& source) {
    try {
        const Language* language = layout_of(source).language;
        if (language == nullptr || toolchain_of(*language).missing.empty()) return std::nullopt;
        return toolchain_of(*language).missing + " is not installed";
    } catch (const Error& error) {
        // No toolchain would find a missing file, and build_all reports it.
        std::error_code absent;
        if (!fs::exists(source.path, absent)) return std::nullopt;
        return error.what();
    }
}

std::string language_code_of(const Source& source) {
    try {
        const Language* language = layout_of(source).language;
        return language == nullptr ? "" : language->icpc_code();
    } catch (const Error&) {
        return {};
    }
}

bool is_source_file(const fs::path& path) { return language_of_extension(path) != nullptr; }

}  // namespace harness::inline toolchain
