#include "toolchain/remedies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <set>

#include "os/folders.hpp"
#include "text/printable.hpp"
#include "text/words.hpp"
#include "toolchain/language.hpp"
#include "toolchain/shims.hpp"

namespace harness::inline toolchain {
namespace fs = std::filesystem;
namespace {

bool is_present(const fs::path& path) {
    std::error_code absent;
    return fs::exists(path, absent);
}

// The text between `before` and the next of the characters in `enders`; empty if there is none.
std::string text_after(std::string_view text, std::string_view before, std::string_view enders) {
    const std::size_t at = text.find(before);
    if (at == std::string_view::npos) return {};
    std::string_view rest = text.substr(at + before.size());
    if (rest.starts_with('\'')) rest.remove_prefix(1);
    return std::string(rest.substr(0, rest.find_first_of(enders)));
}

std::set<fs::path> subfolders(const fs::path& folder) {
    constexpr std::size_t most = 500;
    std::set<fs::path> found;
    std::error_code error;
    for (fs::directory_iterator at(folder, error), end; !error && at != end && found.size() < most;
         at.increment(error)) {
        std::error_code dangling;
        if (at->is_directory(dangling) && !at->path().filename().string().starts_with('.'))
            found.insert(*at);
    }
    return found;
}

// The nearest folder around the source that `holds` what is missing; empty if there is none.
fs::path folder_nearby(const fs::path& source, const std::function<bool(const fs::path&)>& holds) {
    const fs::path beside = source.parent_path();
    for (const fs::path& top : {beside, fs::current_path(), beside.parent_path()}) {
        if (holds(top)) return top;
        for (const fs::path& folder : subfolders(top)) {
            if (holds(folder)) return folder;
            if (holds(folder / "include")) return folder / "include";
        }
    }
    return {};
}

std::string include_dir_remedy(const fs::path& folder) {
    return "add --include-dir " + (folder.empty() ? "DIR" : shell_quoted(display_path(folder))) +
           ", or `include-dir` in spar.yaml or " + user_languages_file().string();
}

std::string missing_header_in(std::string_view words) {
    for (const std::string_view line : split_lines(words)) {
        if (line.ends_with(": No such file or directory") || line.ends_with("' file not found")) {
            return text_after(line, "fatal error: ", ":'");
        }
    }
    return {};
}

std::string missing_module_remedy(const Program& program, const Language& language,
                                  const std::string& module) {
    const std::string name = module.starts_with('.') ? module : module.substr(0, module.find('.'));
    const auto holds = [&](const fs::path& folder) {
        return std::ranges::any_of(language.list("import_paths"), [&](std::string path) {
            replace_all(path, "{}", name);
            return is_present(folder / path);
        });
    };
    if (holds(program.source.parent_path())) {
        return fmt::format(
            "spar runs a copy of the program, with only the modules that its import "
            "statements name; import {} by name, or put the files in a folder and "
            "give spar the folder",
            name);
    }
    const std::string variable = language.text("module_variable");
    for (const fs::path& folder : path_folders(variable.c_str())) {
        if (holds(folder))
            return "programs do not get " + variable + "; " + include_dir_remedy(folder);
    }
    if (const fs::path folder = folder_nearby(program.source, holds); !folder.empty()) {
        return "spar runs a copy of the program, which cannot reach other folders; " +
               include_dir_remedy(folder);
    }
    const char* home = std::getenv("HOME");
    for (const fs::path& folder :
         subfolders(fs::path(home == nullptr ? "" : home) / ".local/lib")) {
        if (holds(folder / "site-packages")) {
            return "programs do not see packages in ~/.local; install " + name +
                   " in a virtual environment, and run spar with that active";
        }
    }
    return fmt::format("install {} for {}, or put a {} that has it first on PATH", name,
                       program.argv.front(), language.title());
}

}  // namespace

std::string remedy_for_build(const fs::path& source, std::string_view words) {
    const auto says = [&](std::string_view text) {
        return words.find(text) != std::string_view::npos;
    };
    if (const std::string header = missing_header_in(words); !header.empty()) {
        const fs::path folder = folder_nearby(
            source, [&](const fs::path& place) { return is_present(place / header); });
        return folder.empty() ? "if you have " + header + ", " + include_dir_remedy(folder)
                              : include_dir_remedy(folder);
    }
    if (says("undefined reference to `main'") || says("undefined reference to 'main'") ||
        says("no class has a main method") || says("`main` function not found")) {
        return "it has no main; if a grader calls it, give that with --grader FILE";
    }
    if (says("multiple definition of `main'") || says("multiple definition of 'main'")) {
        return "only one of its files may have a main; with a grader, that is the grader";
    }
    if (says(" as different kind of ") && says("note: previous de") && says("/usr/include/")) {
        return "this system's headers already use that name, though a judge's may not; rename it";
    }
    if (says("unresolved reference: readln")) {
        return "readln needs Kotlin 1.6; put a newer kotlinc first on PATH, or use readLine()!!";
    }
    for (const char* kind : {"symbol:   class ", "symbol:   variable "}) {
        const std::string file = text_after(words, kind, "\n") + ".java";
        if (is_present(source.parent_path() / file)) {
            return "spar builds one Java file alone; put it in a folder with " + file +
                   ", and give spar the folder";
        }
    }
    if (says("can't find crate") || says("unlinked crate") || says("missing crate")) {
        return "a crate needs a Cargo project that lists it; give spar that project's folder, or a "
               "file in its src/";
    }
    return {};
}

std::string remedy_for_run(const Program& program, std::string_view error_output) {
    const Language* language = language_named(program.language);
    if (language == nullptr || program.originals.empty()) return {};
    for (const std::string& mark : language->list("missing_module_marks")) {
        const std::string module = text_after(error_output, mark, "'\n");
        if (!module.empty()) return missing_module_remedy(program, *language, module);
    }
    const std::string folder = program.copy_folder.string() + "/";
    for (const std::string_view line : split_lines(error_output)) {
        const std::string file = text_after(line, "'" + folder, "'");
        if (!file.empty() && !is_present(folder + file) &&
            is_present(program.originals.at(".") / file)) {
            return "spar runs a copy of the program, without " + file +
                   "; put the files in a folder and give spar the folder";
        }
    }
    return {};
}

Words warnings_about(const std::vector<fs::path>& files, std::string_view words) {
    constexpr std::size_t most = 3;
    constexpr std::size_t longest = 240;
    const std::vector<std::string_view> lines = split_lines(words);
    Words warnings;
    for (std::size_t i = 0; i < lines.size() && warnings.size() < most; ++i) {
        std::string line(lines[i]);
        if (lowercase(line).find("warning: ") == std::string::npos) continue;
        // rustc gives the place on the next line.
        const std::string place = i + 1 < lines.size() ? text_after(lines[i + 1], "--> ", "") : "";
        if (!place.empty()) line.insert(0, place + ": ");
        const bool ours = std::ranges::any_of(files, [&](const fs::path& file) {
            const std::string name = display_path(file);
            return line.starts_with(name + ":") || line.starts_with(name + "(");
        });
        replace_all(line, " warning: ", " ");
        line = cut_to(printable(line), longest);
        if (ours && std::ranges::count(warnings, line) == 0) warnings.push_back(std::move(line));
    }
    return warnings;
}

}  // namespace harness::inline toolchain
