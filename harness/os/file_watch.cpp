#include "os/file_watch.hpp"

#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>

#include "os/interrupt.hpp"
#include "text/words.hpp"

namespace harness::inline os {
namespace {

// Editors save in several steps: a backup, the file, sometimes a formatter's pass.
constexpr int save_settles_ms = 50;

bool is_editor_leftover(std::string_view name) {
    return name.starts_with('.') || name.starts_with('#') || name.ends_with('~');
}

bool is_test_name(const std::filesystem::path& path) {
    const std::string extension = lowercase(path.extension().string());
    return extension == ".in" || extension == ".ans" || extension == ".out";
}

}  // namespace

FileWatch::FileWatch() : inotify_(inotify_init1(IN_CLOEXEC)) {
    if (!inotify_) throw_errno("watch files");
}

FileWatch::Folder* FileWatch::watch_folder(const std::filesystem::path& path) {
    const int id = inotify_add_watch(inotify_.get(), path.c_str(),
                                     IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE);
    if (id >= 0) return &folders_[id];
    if (errno == ENOENT || errno == ENOTDIR) return nullptr;
    throw_errno("watch '" + path.string() + "'", errno);
}

void FileWatch::add_file(const std::filesystem::path& path) {
    Folder* folder = watch_folder(path.parent_path());
    if (folder == nullptr) return;
    folder->names.insert(path.filename());
    folder->holds_tests = folder->holds_tests || is_test_name(path);
}

void FileWatch::add(const std::filesystem::path& path) {
    namespace fs = std::filesystem;
    std::error_code absent;
    if (!fs::is_directory(path, absent)) {
        add_file(fs::absolute(path));
        if (fs::is_symlink(path, absent)) add_file(fs::weakly_canonical(path, absent));
        return;
    }
    if (Folder* folder = watch_folder(path)) folder->whole = true;
    for (const auto& entry : fs::directory_iterator(path, absent)) {
        const bool hidden = is_editor_leftover(entry.path().filename().string());
        if (entry.is_directory(absent) && !entry.is_symlink(absent) && !hidden) add(entry.path());
    }
}

bool FileWatch::events_come_within(int timeout_ms) const {
    std::array<pollfd, 2> waits{{{inotify_.get(), POLLIN}, {interrupt_fd(), POLLIN}}};
    if (TEMP_FAILURE_RETRY(poll(waits.data(), waits.size(), timeout_ms)) < 0) {
        throw_errno("watch files");
    }
    throw_if_interrupted();
    return waits[0].revents != 0;
}

void FileWatch::read_events(std::string& changed) const {
    alignas(inotify_event) std::array<char, 16384> buffer;
    const std::size_t size = read_some(inotify_.get(), buffer, "file events");
    for (std::size_t at = 0; at < size;) {
        const auto* event = reinterpret_cast<const inotify_event*>(buffer.data() + at);
        at += sizeof(inotify_event) + event->len;
        if ((event->mask & IN_Q_OVERFLOW) != 0) changed = "many files";
        const auto folder = folders_.find(event->wd);
        if (folder == folders_.end() || event->len == 0) continue;
        const std::string name = event->name;
        const bool like_the_rest =
            folder->second.whole || (folder->second.holds_tests && is_test_name(name));
        if (folder->second.names.contains(name) || (like_the_rest && !is_editor_leftover(name))) {
            changed = name;
        }
    }
}

std::string FileWatch::wait() {
    using Clock = std::chrono::steady_clock;
    std::string changed;
    while (changed.empty() && events_come_within(-1)) read_events(changed);
    // Bounded, since some other file in the folder may never stop changing.
    const auto deadline = Clock::now() + std::chrono::milliseconds(10 * save_settles_ms);
    while (Clock::now() < deadline && events_come_within(save_settles_ms)) read_events(changed);
    return changed;
}

}  // namespace harness::inline os
