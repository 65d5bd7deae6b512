#include "problem/listing.hpp"

#include <algorithm>
#include <cerrno>

#include "model/diagnostic.hpp"
#include "os/fd.hpp"
#include "os/folders.hpp"
#include "problem/names.hpp"
#include "text/words.hpp"

namespace harness::inline problem {
namespace fs = std::filesystem;
namespace {

bool is_litter(const std::string& name) {
    return name.starts_with('.') || name.starts_with('#') || name.ends_with('~') ||
           name.ends_with(":Zone.Identifier") || name == "__MACOSX" || name == "__pycache__" ||
           name == "Thumbs.db" || name == "desktop.ini";
}

void collect_files(const fs::path& folder, const std::string& prefix, std::size_t depth,
                   std::size_t& seen, std::vector<std::string>& files) {
    if (depth > most_folder_depth) {
        throw Error({{display_path(folder)},
                     "folders are nested over " + with_commas(most_folder_depth) + " deep",
                     "look for a link that points to a folder above it"});
    }
    for (const fs::directory_entry& entry : entries_of(folder)) {
        if (++seen > most_package_entries) {
            throw Error({{display_path(folder)},
                         "there are over " + with_commas(most_package_entries) + " files here",
                         "name the folder that holds the tests, not one above it"});
        }
        const std::string name = prefix + entry.path().filename().string();
        std::error_code unreadable;
        if (entry.is_directory(unreadable)) {
            collect_files(entry.path(), name + "/", depth + 1, seen, files);
        } else if (entry.is_regular_file(unreadable) || entry.is_symlink(unreadable)) {
            files.push_back(name);
        }
    }
}

}  // namespace

std::vector<fs::directory_entry> entries_of(const fs::path& folder) {
    std::error_code error;
    const fs::directory_iterator listing(folder, error);
    if (error && error.value() != ENOENT && error.value() != ENOTDIR) {
        throw_errno("read the folder '" + display_path(folder) + "'", error.value());
    }
    std::vector<fs::directory_entry> entries;
    for (const fs::directory_entry& entry : listing) {
        if (!is_litter(entry.path().filename())) entries.push_back(entry);
    }
    const std::size_t shared = folder.native().size();
    std::ranges::sort(entries, natural_less, [&](const fs::directory_entry& entry) {
        return std::string_view(entry.path().native()).substr(shared);
    });
    return entries;
}

std::vector<std::string> files_below(const fs::path& folder) {
    std::vector<std::string> files;
    std::size_t seen = 0;
    collect_files(folder, "", 0, seen, files);
    return files;
}

fs::path tidy_path(const fs::path& path) {
    const fs::path normal = fs::absolute(path).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

bool is_inside(const fs::path& path, const fs::path& folder) {
    const fs::path relative = path.lexically_relative(folder);
    return !relative.empty() && *relative.begin() != "..";
}

Source source_at(const fs::path& path) {
    return {.path = tidy_path(path), .name = display_path(tidy_path(path))};
}

}  // namespace harness::inline problem
