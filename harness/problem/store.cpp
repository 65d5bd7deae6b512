#include "problem/store.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <mutex>

#include "os/fd.hpp"
#include "os/folders.hpp"

namespace harness::inline problem {
namespace fs = std::filesystem;
namespace {

constexpr std::chrono::days store_keeps_for{30};

fs::path store_root() { return cache_folder() / "problems-1"; }

void drop_unused_entries() {
    const auto oldest = fs::file_time_type::clock::now() - store_keeps_for;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(store_root(), ignored)) {
        if (entry.last_write_time(ignored) >= oldest || ignored) continue;
        // Moved first, so that nobody finds half of it.
        const TempFolder bin(store_root());
        fs::rename(entry, bin.path() / "entry", ignored);
    }
}

}  // namespace

std::optional<fs::path> find_stored(const std::string& key) {
    const fs::path entry = store_root() / key;
    const bool touched = utimensat(AT_FDCWD, entry.c_str(), nullptr, 0) == 0;
    std::error_code absent;
    if (touched || fs::exists(entry, absent)) return entry;
    return std::nullopt;
}

fs::path stored_folder(const std::string& key, const std::function<void(const fs::path&)>& fill) {
    if (const auto found = find_stored(key)) return *found;
    static std::once_flag swept;
    std::call_once(swept, drop_unused_entries);
    const TempFolder draft(store_root());
    fill(draft.path());
    const fs::path entry = store_root() / key;
    // Another spar may have made the same entry meanwhile; either will do.
    if (rename(draft.path().c_str(), entry.c_str()) != 0 && errno != ENOTEMPTY && errno != EEXIST) {
        throw_errno("write '" + entry.string() + "'");
    }
    return entry;
}

std::string stamp_of(const fs::path& file) {
    struct stat facts {};
    if (stat(file.c_str(), &facts) != 0) throw_errno("read '" + display_path(file) + "'");
    return fmt::format("{} {} {} {}.{} {}.{}", file.string(), facts.st_ino, facts.st_size,
                       facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec, facts.st_ctim.tv_sec,
                       facts.st_ctim.tv_nsec);
}

}  // namespace harness::inline problem
