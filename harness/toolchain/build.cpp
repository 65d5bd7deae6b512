#include "toolchain/build.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>

#include "model/diagnostic.hpp"
#include "os/folders.hpp"
#include "toolchain/cargo.hpp"
#include "toolchain/compile.hpp"
#include "toolchain/hooks.hpp"
#include "toolchain/plan.hpp"
#include "toolchain/remedies.hpp"

namespace harness::inline toolchain {
namespace fs = std::filesystem;
namespace {

std::string shown_name(const Source& source) {
    return source.name.empty() ? display_path(source.path) : source.name;
}

// With what is true of every program in the language.
Program program_of(const Source& source, const fs::path& path, const Language& language) {
    const std::string flush_help = language.text("flush_help");
    return {.name = shown_name(source),
            .source = path,
            .language = language.name,
            .flush_help = flush_help.empty() ? "flush standard output after each line" : flush_help,
            .memory_marks = language.list("memory_marks"),
            .stack_marks = language.list("stack_marks"),
            .exception_marks = language.list("exception_marks"),
            .service_threads = language.list("service_threads")};
}

Build build_of_executable(const BuildJob& job, const fs::path& path) {
    Program program = program_of(job.source, path, {});
    program.hash = Hasher().add_file(path).hex();
    program.argv = {path};
    program.readable = {path};
    return {
        .program = std::move(program), .inputs = {path}, .warnings = warnings_for_prebuilt(job)};
}

Build build_of_project(const BuildJob& job, const fs::path& manifest) {
    const Language& rust = *language_named("rust");
    BuildFlags flags = project_flags_for(rust, job);
    CargoBuild built = build_with_cargo(manifest, job, flags.words);
    const fs::path folder = manifest.parent_path();
    Originals originals{{".", folder}};
    for (const fs::path& file : built.inputs) originals[file.lexically_relative(folder)] = file;
    Build build{.compiler_words = with_user_paths(built.words, folder, originals),
                .inputs = std::move(built.inputs),
                .help = std::move(built.help),
                .warnings = std::move(flags.warnings)};
    if (built.program.empty()) return build;
    Program& program =
        build.program.emplace(program_of(job.source, fs::canonical(job.source.path), rust));
    Hasher sources;
    for (const fs::path& file : build.inputs) sources.add_file(file);
    program.hash = sources.hex();
    program.argv = {built.program};
    program.environment = {"ONLINE_JUDGE=1"};
    program.readable = {built.program};
    program.copy_folder = folder;
    program.originals = std::move(originals);
    program.compiler_warnings = warnings_about(build.inputs, build.compiler_words);
    return build;
}

Program program_in(const BuildPlan& plan, const CacheEntry& entry, const Record& record) {
    const Language& language = plan.language();
    Placeholders values = placeholders_for(plan, entry);
    values["{main_class}"] = {first_of(record, "main_class")};
    Program program = program_of(plan.job.source, plan.layout.path, language);
    program.hash = plan.bundle.source_hash();
    if (!plan.flags.dialect.empty()) program.language = plan.flags.dialect;
    program.argv = plan.layout.kind == Layout::Kind::scripts
                       ? script_command(entry.src() / plan.bundle.main)
                       : expanded(language.list("run"), values);
    program.environment = expanded(language.list("environment"), values);
    program.readable = {entry.folder()};
    fit_hooks(program, plan);
    program.sanitized = plan.flags.sanitized;
    program.working_files = plan.layout.overlay;
    program.copy_folder = entry.src();
    program.originals = plan.bundle.originals();
    program.environment.emplace_back("ONLINE_JUDGE=1");
    if (program.sanitized) append(program.environment, language.list("sanitize_environment"));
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
                .inputs = plan.bundle.inputs(),
                .warnings = plan.flags.warnings};
    if (!compiled.record) {
        build.help = remedy_for_build(plan.layout.path, build.compiler_words);
        return build;
    }
    std::vector<fs::path> own;
    for (const auto& [name, file] : plan.bundle.files) {
        if (file.own && file.origin != plan.layout.grader) own.push_back(file.origin);
    }
    build.program = program_in(plan, entry, *compiled.record);
    build.program->compiler_warnings = warnings_about(own, build.compiler_words);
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

std::vector<Build> build_as_asked(const std::vector<BuildJob>& jobs, unsigned workers,
                                  const std::function<void(const Source&)>& compiling) {
    std::vector<Build> builds(jobs.size());
    std::vector<CacheMiss> misses;
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        if (const fs::path manifest = cargo_manifest_of(jobs[index].source); !manifest.empty()) {
            if (compiling) compiling(jobs[index].source);
            builds[index] = build_of_project(jobs[index], manifest);
            trim_cache();
            continue;
        }
        Layout layout = layout_of(jobs[index].source);
        if (layout.kind == Layout::Kind::executable) {
            builds[index] = build_of_executable(jobs[index], layout.path);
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

// Most packages name no standard, and later ones refuse code that was right in its day.
bool may_be_old_cpp(const BuildJob& job) {
    return !job.source.package_root.empty() && job.source.standard.empty() &&
           job.options.standard.empty() && language_code_of(job.source) == "cpp";
}

}  // namespace

std::vector<Build> build_all(const std::vector<BuildJob>& jobs, unsigned workers,
                             const std::function<void(const Source&)>& compiling) {
    std::vector<Build> builds = build_as_asked(jobs, workers, compiling);
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        if (builds[index].program || !may_be_old_cpp(jobs[index])) continue;
        BuildJob older = jobs[index];
        for (const char* standard : {"gnu++17", "gnu++11"}) {
            older.source.standard = standard;
            std::vector<Build> again = build_as_asked({older}, 1, compiling);
            if (!again[0].program) continue;
            builds[index] = std::move(again[0]);
            break;
        }
    }
    return builds;
}

std::optional<std::string> missing_toolchain(const Source& source) {
    try {
        if (!cargo_manifest_of(source).empty()) {
            return find_installed({"cargo"}) ? std::nullopt
                                             : std::optional<std::string>("cargo is not installed");
        }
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
