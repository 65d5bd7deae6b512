#include "toolchain/flags.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "model/diagnostic.hpp"
#include "os/folders.hpp"
#include "text/words.hpp"
#include "toolchain/shims.hpp"
#include "toolchain/source_text.hpp"

namespace harness::inline toolchain {
namespace fs = std::filesystem;
namespace {

constexpr std::array<std::string_view, 7> path_flags{
    "-I", "-isystem", "-iquote", "-idirafter", "-include", "-imacros", "-L"};

bool names_standard_of(const Language& language, const std::string& standard) {
    const Words& families = language.list("standards");
    return std::any_of(families.begin(), families.end(), [&](const std::string& family) {
        return standard.starts_with(family) && std::isdigit(standard[family.size()]) != 0;
    });
}

// `--std c++17` leaves C alone; a bare `--std 17` is for the C++ that most people mean.
std::string standard_for(const Language& language, const BuildJob& job) {
    std::string asked = lowercase(job.options.standard);
    if (!asked.empty() && std::isdigit(static_cast<unsigned char>(asked[0])) != 0) {
        asked.insert(0, "gnu++");
    }
    if (names_standard_of(language, asked)) return asked;
    const auto fits = [&](const Language& any) { return names_standard_of(any, asked); };
    if (!asked.empty() && std::none_of(languages().begin(), languages().end(), fits)) {
        throw Error("--std '" + job.options.standard + "' is not a language standard",
                    "write one such as c++17, gnu++20 or c11");
    }
    // Polygon's names end in one: cpp.g++17.
    const std::string& name = job.source.language;
    const std::size_t at = name.rfind("++");
    if (at != std::string::npos && name.size() == at + 4) {
        std::string implied = "gnu" + name.substr(at);
        if (names_standard_of(language, implied)) return implied;
    }
    return language.text("standard");
}

// The compiler runs in the cache, so paths are made absolute; and what they hold joins the key.
void note_named_paths(BuildFlags& flags) {
    const auto note = [&](const std::string& path) {
        std::error_code absent;
        const fs::path full = fs::canonical(path, absent);
        if (absent) return path;
        (fs::is_directory(full) ? flags.folders : flags.files).push_back(full);
        return full.string();
    };
    for (std::string& word : flags.words) {
        if (!word.starts_with('-')) word = note(word);
        for (const std::string_view flag : path_flags) {
            if (word.starts_with(flag) && word != flag) {
                word = std::string(flag) + note(word.substr(flag.size()));
            }
        }
    }
}

std::vector<fs::path> search_path_for(const Language& language, const BuildJob& job) {
    std::vector<fs::path> search;
    const auto add = [&](const std::vector<fs::path>& folders) {
        for (const fs::path& folder : folders) {
            std::error_code absent;
            if (fs::is_directory(folder, absent)) search.push_back(fs::absolute(folder));
        }
    };
    add(job.source.include_dirs);
    add(job.options.include_dirs);
    if (language.preprocessed()) {
        add(path_folders("CPATH"));
        add(path_folders(language.name == "c" ? "C_INCLUDE_PATH" : "CPLUS_INCLUDE_PATH"));
    }
    add({config_folder() / "include"});
    static const fs::path sdk = resource("interactor/include");
    search.push_back(sdk);
    return search;
}

}  // namespace

BuildFlags flags_for(const Language& language, const BuildJob& job) {
    const BuildOptions& options = job.options;
    BuildFlags flags{.words = language.list("flags"), .search = search_path_for(language, job)};
    if (options.sanitize) append(flags.words, language.list("sanitize_flags"));
    if (options.debug) append(flags.words, language.list("debug_flags"));
    const std::string standard = standard_for(language, job);
    for (std::string& word : flags.words) replace_all(word, "{standard}", standard);
    if (!language.preprocessed()) return flags;

    append(flags.words, options.extra_flags);
    note_named_paths(flags);
    flags.customised = !options.extra_flags.empty() || !options.standard.empty();
    flags.sanitized = std::any_of(flags.words.begin(), flags.words.end(),
                                  [](const auto& word) { return word.starts_with("-fsanitize="); });
    return flags;
}

}  // namespace harness::inline toolchain
