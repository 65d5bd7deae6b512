// A program as the user or a package names it, not yet built.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace harness::inline model {

struct Source {
    std::filesystem::path path;  // a source file, an executable or a folder
    std::string name;            // as reports show it
    std::string language;        // a name in the language table; empty: by extension
    std::string entry;           // a folder's entry point; empty: the language's default
    std::vector<std::filesystem::path> include_dirs;
    std::filesystem::path overlay_root;            // an ICPC include/ folder
    std::map<std::string, std::string> constants;  // replace {{name}}
    bool scripts_allowed = false;                  // a folder's `build` and `run` are honoured
    std::filesystem::path package_root;            // when set, the build is confined to it

    // What the problem asks of the build. A language takes only those that it can use.
    std::string standard;              // such as c++17
    std::vector<std::string> defines;  // such as EVAL
    std::vector<std::string> flags;

    // The one in this source's language is built in, and starts the program.
    std::vector<std::filesystem::path> graders;
    std::string module;  // the name that a grader imports it by; empty: read from the grader
};

}  // namespace harness::inline model
