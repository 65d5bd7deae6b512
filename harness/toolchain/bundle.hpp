// Everything of the user's that a build reads. The compiler works on copies of these very bytes,
// so a cache entry always matches its key, even if a file is saved meanwhile.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "model/source.hpp"
#include "toolchain/layout.hpp"
#include "toolchain/user_paths.hpp"

namespace harness::inline toolchain {

struct BundledFile {
    std::filesystem::path origin;
    std::string text;
    bool compiled = false;  // one of {sources}
    bool own = true;        // the program's, not the SDK's or another library's
    bool executable = false;
};

// A header on the include path. It is read where it lies, so it is checked again after the build.
struct OutsideFile {
    std::filesystem::path path;
    std::string name;  // as included
    std::string stamp;
    std::string text;  // empty for the system's, which are known by their stamp
};

struct Bundle {
    std::filesystem::path base;                // the user's folder that the copy stands for
    std::map<std::string, BundledFile> files;  // by path under `base`
    std::string main;
    std::string own;  // the same, unless a grader starts the program
    std::vector<OutsideFile> outside;

    std::string source_hash() const;
    std::vector<std::filesystem::path> inputs() const;
    Originals originals() const;
    void copy_to(const std::filesystem::path& folder) const;
};

// `search` is the include or import path. `forced` are files that flags name.
Bundle gather_bundle(const Source& source, const Layout& layout,
                     const std::vector<std::filesystem::path>& search,
                     const std::vector<std::filesystem::path>& forced);

}  // namespace harness::inline toolchain
