#include "problem/unread_formats.hpp"

#include <array>
#include <string>

#include "os/files.hpp"
#include "os/folders.hpp"
#include "problem/manifest/manifest.hpp"

namespace harness::inline problem {
namespace fs = std::filesystem;
namespace {

struct Signature {
    const char* format;
    const char* manifest;
    const char* word;    // in the manifest
    const char* beside;  // a path that must be there too
    const char* lacking = nullptr;
};

constexpr std::array<Signature, 12> signatures{{
    {"Library Checker", "info.toml", "[[tests]]", "."},
    {"Library Checker", "info.toml", "timelimit", "."},
    {"sinol", "config.yml", "", "prog"},
    {"sinol", "config.yml", "sinol_", "."},
    {"sinol", "config.yml", "time_limit", "in"},
    {"DMOJ", "init.yml", "test_cases", "."},
    {"DMOJ", "init.yml", "archive", "."},
    {"Hydro", "problem.yaml", "title", "testdata", "data"},
    {"Hydro", "testdata/config.yaml", "", ".", "data"},
    {"Hydro", "config.yaml", "subtasks", ".", "data"},
    {"Terry", "task.yaml", "max_score", "managers"},
    {"task-maker TOML", "task.toml", "", "gen", "task.yaml"},
}};

}  // namespace

std::optional<Diagnostic> unread_format_in(const fs::path& folder) {
    std::error_code absent;
    for (const Signature& one : signatures) {
        const fs::path manifest = folder / one.manifest;
        if (!fs::is_regular_file(manifest, absent) || !fs::exists(folder / one.beside, absent) ||
            (one.lacking != nullptr && fs::exists(folder / one.lacking, absent)) ||
            read_file(manifest, most_manifest_bytes).find(one.word) == std::string::npos) {
            continue;
        }
        return Diagnostic{{display_path(manifest)},
                          std::string("spar does not read the ") + one.format + " format",
                          "name its tests, checker and limits with flags such as --tests, or in a "
                          "spar.yaml beside this file"};
    }
    return std::nullopt;
}

}  // namespace harness::inline problem
