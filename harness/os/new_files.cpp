#include "os/new_files.hpp"

#include <vector>

#include "model/diagnostic.hpp"
#include "os/files.hpp"
#include "os/folders.hpp"
#include "text/words.hpp"

namespace harness::inline os {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_taken_names(const fs::path& folder,
                                     const std::vector<std::string>& taken) {
    throw Error({{display_path(folder)},
                 "this folder already has " + listed(taken, "and", 4),
                 "choose another name, or move them away; spar never overwrites a file"});
}

}  // namespace

void create_files(const fs::path& folder, const NewFiles& files) {
    std::vector<std::string> taken;
    for (const auto& [name, contents] : files) {
        std::error_code absent;
        if (fs::exists(fs::symlink_status(folder / name, absent))) taken.push_back(name);
    }
    if (!taken.empty()) refuse_taken_names(folder, taken);

    std::vector<fs::path> made;
    try {
        for (const auto& [name, contents] : files) {
            AtomicFile file(folder / name);
            file.write(contents);
            if (!file.commit_if_absent()) refuse_taken_names(folder, {name});
            made.push_back(folder / name);
        }
    } catch (const Error&) {
        std::error_code ignored;
        for (const fs::path& path : made) fs::remove(path, ignored);
        throw;
    }
}

}  // namespace harness::inline os
