#include "toolchain/compile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "model/describe.hpp"
#include "model/diagnostic.hpp"
#include "os/files.hpp"
#include "os/folders.hpp"
#include "process/tool.hpp"
#include "text/words.hpp"
#include "toolchain/hooks.hpp"
#include "toolchain/jvm.hpp"
#include "toolchain/user_paths.hpp"

namespace harness::inline toolchain {
namespace fs = std::filesystem;
namespace {

// The wall limit is looser, so that a busy machine does not turn a slow build into CE.
constexpr double compile_cpu_s = 60;
constexpr double compile_wall_s = 120;
constexpr std::int64_t compile_memory_mib = 2048;
constexpr std::int64_t compile_file_mib = 1024;

struct Attempt {
    bool succeeded = false;
    std::string words;

    bool mentions(std::string_view text) const { return words.find(text) != std::string::npos; }
};

Words compile_environment(const BuildPlan& plan, const Placeholders& values) {
    std::string path = "PATH=";
    for (const Installed& tool : toolchain_of(plan.language()).tools()) {
        path += tool.path.parent_path().string() + ":";
    }
    path += "/usr/local/bin:/usr/bin:/bin";
    Words environment{path, "ONLINE_JUDGE=1"};
    for (const char* name : {"LD_LIBRARY_PATH", "LIBRARY_PATH"}) {
        if (const char* value = std::getenv(name)) {
            environment.push_back(fmt::format("{}={}", name, value));
        }
    }
    append(environment, expanded(plan.language().list("compile_environment"), values));
    return environment;
}

Access compile_access(const BuildPlan& plan, const CacheEntry& entry, const Program& compiler,
                      const Placeholders& values) {
    Access access{.readable = plan.flags.search, .writable = {entry.src(), entry.out()}};
    access.may_chmod = true;
    const auto may_read = [&](const std::vector<fs::path>& paths) {
        access.readable.insert(access.readable.end(), paths.begin(), paths.end());
    };
    may_read(plan.flags.folders);
    may_read(plan.flags.files);
    may_read({plan.job.source.package_root});
    for (const Installed& tool : toolchain_of(plan.language()).tools()) {
        may_read(tool.folders());
        for (const char* part : {"include", "src", "pkg", "share", "go.env", "VERSION"}) {
            if (tool.root() != "/usr" && fs::exists(tool.root() / part)) {
                may_read({tool.root() / part});
            }
        }
    }
    Words all = compiler.argv;
    append(all, compiler.environment);
    const std::string& shared = values.at("{shared}").front();
    const std::string programs = entry.folder().parent_path();
    for (const std::string& word : all) {
        // The hooks and a precompiled header are in other entries.
        if (word.starts_with(programs)) may_read({fs::path(word).parent_path()});
        if (word.find(shared) != std::string::npos) {
            make_folders(shared);
            access.writable.emplace_back(shared);
        }
    }
    return access;
}

Attempt run_compiler(const BuildPlan& plan, const CacheEntry& entry, const Words& command,
                     const Placeholders& values) {
    const Program compiler{.name = fs::path(command.front()).filename(),
                           .argv = command,
                           .environment = compile_environment(plan, values)};
    Keeper keeper(plan.confined());
    const ToolResult result =
        run_tool(keeper, {.launch = {.program = &compiler,
                                     .folder = entry.src(),
                                     .limits = {.cpu_s = compile_cpu_s,
                                                .memory_kib = compile_memory_mib * kib,
                                                .file_bytes = compile_file_mib * mib},
                                     .access = compile_access(plan, entry, compiler, values)},
                          .wall_s = compile_wall_s});
    Attempt attempt{result.succeeded(), result.out + result.err};
    if (attempt.succeeded) return attempt;
    for (const char* cause : {"No space left on device", "Disk quota exceeded"}) {
        if (attempt.mentions(cause)) throw_unwritable_cache(cause);
    }
    if (result.over_wall || result.outcome.over_cpu) {
        attempt.words += fmt::format("{} did not finish in {} s\n", compiler.name,
                                     result.over_wall ? compile_wall_s : compile_cpu_s);
    } else if (result.outcome.over_memory) {
        attempt.words += fmt::format("{} used over {} MiB\n", compiler.name, compile_memory_mib);
    } else if (attempt.words.empty() || result.outcome.signal != 0) {
        attempt.words += fmt::format("{} {}\n", compiler.name, describe_end(result.outcome));
    }
    return attempt;
}

void make_runnable(const fs::path& file) {
    std::error_code absent;
    if (!fs::is_regular_file(fs::symlink_status(file, absent))) return;
    fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
}

Attempt run_build_script(const BuildPlan& plan, const CacheEntry& entry) {
    Attempt attempt{true, {}};
    if (plan.bundle.main == "run" && plan.bundle.files.contains("build")) {
        make_runnable(entry.src() / "build");
        attempt = run_compiler(plan, entry, script_command(entry.src() / "build"),
                               placeholders_for(plan, entry));
    }
    if (attempt.succeeded && !fs::is_regular_file(entry.src() / plan.bundle.main)) {
        return {false, attempt.words + "the build script did not leave a file named 'run'\n"};
    }
    make_runnable(entry.src() / plan.bundle.main);
    return attempt;
}

// The flags that only make the program quicker to link or to start, and need more installed.
Words optional_flags(const BuildPlan& plan) {
    if (plan.flags.sanitized || plan.job.options.debug || plan.command != "compile") return {};
    Words flags = plan.language().list("optional_flags");
    std::erase_if(flags, [](const std::string& flag) {
        constexpr std::string_view linker = "-fuse-ld=";
        return flag.starts_with(linker) && !find_installed({"ld." + flag.substr(linker.size())});
    });
    return flags;
}

void refuse_bad_flags(const BuildPlan& plan, const Attempt& attempt) {
    if (attempt.succeeded || !plan.flags.customised) return;
    for (const char* mark :
         {"error: unrecognized command", "error: unknown argument", "error: invalid value '",
          "error: unrecognized argument", "error: Unrecognized option",
          "error: unknown codegen option", "error: incorrect value `",
          "error: argument for `--edition`", "error: invalid flag", "Error: Illegal parameter"}) {
        if (!attempt.mentions(mark)) continue;
        throw Error(Diagnostic{
            .message = "the compiler does not accept these flags",
            .help =
                "correct --std or --compile-flags, or those keys in spar.yaml or languages.yaml",
            .detail = attempt.words});
    }
}

Attempt run_language_compiler(const BuildPlan& plan, const CacheEntry& entry, Compiled& compiled) {
    const Words& command = plan.language().list(plan.command);
    if (command.empty()) return {true, {}};
    Placeholders values = placeholders_for(plan, entry);
    if (plan.hooks) values["{hooks}"] = built_hooks(*plan.hooks);
    const std::optional<HeaderRequest> header = precompilable_header(plan, values);
    const bool precompiled = header && !compiled.wanted_header &&
                             use_precompiled(*header, plan, entry, values["{flags}"]);
    if (!precompiled) compiled.wanted_header = header;
    const Words optional = optional_flags(plan);
    Placeholders hopeful = values;
    hopeful["{flags}"].insert(hopeful["{flags}"].begin(), optional.begin(), optional.end());
    Attempt attempt = run_compiler(plan, entry, expanded(command, hopeful), values);
    if (precompiled && discard_if_blamed(*header, attempt.words)) {
        compiled.wanted_header = header;
        plan.bundle.copy_to(entry.src());
        return run_language_compiler(plan, entry, compiled);
    }
    const bool failed_to_link = attempt.mentions("collect2") || attempt.mentions("linker command");
    if (!attempt.succeeded && !optional.empty() && failed_to_link) {
        attempt = run_compiler(plan, entry, expanded(command, values), values);
    }
    refuse_bad_flags(plan, attempt);
    return attempt;
}

std::string main_class_of(const BuildPlan& plan, const CacheEntry& entry) {
    const std::string stem = fs::path(plan.bundle.main).stem();
    std::string kotlin_class = stem + "Kt";
    kotlin_class[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(kotlin_class[0])));
    return find_main_class(entry.out(),
                           {plan.job.source.entry, stem, kotlin_class, "Main", "MainKt"});
}

bool outside_files_changed(const Bundle& bundle) {
    return std::any_of(bundle.outside.begin(), bundle.outside.end(),
                       [](const OutsideFile& file) { return file_stamp(file.path) != file.stamp; });
}

Compiled fill_entry(const BuildPlan& plan, const CacheEntry& entry) {
    entry.start_afresh();
    plan.bundle.copy_to(entry.src());
    Compiled compiled;
    const Attempt attempt = plan.layout.kind == Layout::Kind::scripts
                                ? run_build_script(plan, entry)
                                : run_language_compiler(plan, entry, compiled);
    if (outside_files_changed(plan.bundle)) return {.raced = true};
    if (!attempt.succeeded) return {.words = attempt.words};
    Record record{{"words", {attempt.words}}};
    if (plan.language().lists("run", "{main_class}")) {
        record["main_class"] = {main_class_of(plan, entry)};
        if (first_of(record, "main_class").empty()) {
            return {.words = attempt.words + "error: no class has a main method\n"};
        }
    }
    entry.finish(record);
    compiled.record = std::move(record);
    compiled.words = attempt.words;
    return compiled;
}

}  // namespace

Compiled compile_into(const BuildPlan& plan, const CacheEntry& entry) {
    const Fd lock = entry.lock();
    if (auto record = entry.find()) return {.record = record, .words = first_of(*record, "words")};
    try {
        Compiled compiled = fill_entry(plan, entry);
        if (!compiled.record) entry.discard();
        return compiled;
    } catch (...) {
        entry.discard();
        throw;
    }
}

std::string words_for_user(std::string words, const BuildPlan& plan, const CacheEntry& entry) {
    if (words.empty()) return words;
    words = with_user_paths(std::move(words), entry.src(), plan.bundle.originals());
    if (words.find("testlib.h: No such file") != std::string::npos ||
        words.find("'testlib.h' file not found") != std::string::npos) {
        words += fmt::format(
            "testlib.h does not come with spar. Get it from the testlib project, and put it beside "
            "the source, in {}, or in a folder on CPLUS_INCLUDE_PATH.\n",
            (config_folder() / "include").string());
    }
    return words;
}

Words script_command(const fs::path& script) {
    const std::string head = read_file(script, 2);
    if (head == "#!" || head == "\177E") return {script};
    return {fs::exists("/bin/bash") ? "/bin/bash" : "/bin/sh", script};
}

}  // namespace harness::inline toolchain
