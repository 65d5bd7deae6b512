// What kind of program a path is: its language, its files and its entry point.
#pragma once

#include <filesystem>
#include <map>

#include "model/source.hpp"
#include "toolchain/language.hpp"

namespace harness::inline toolchain {

struct Layout {
    enum class Kind { executable, sources, scripts };
    Kind kind = Kind::sources;
    const Language* language = nullptr;  // for sources
    std::filesystem::path path;          // absolute
    std::filesystem::path folder;
    // From each file's place under `folder` to where it is read; they differ for overlays.
    std::map<std::filesystem::path, std::filesystem::path> files;
    std::filesystem::path main;     // one of those places
    std::filesystem::path grader;   // the one that is built in, if any
    std::filesystem::path overlay;  // the package's folder of included files, if any
};

inline constexpr std::size_t most_program_files = 2000;

// Throws Error when the path is missing or is no program.
Layout layout_of(const Source& source);

// The files under a folder, in order, without hidden ones and Python's bytecode.
std::vector<std::filesystem::path> visible_files(const std::filesystem::path& folder,
                                                 std::size_t most);

}  // namespace harness::inline toolchain
