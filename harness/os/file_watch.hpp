// Waits for files to be saved.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "os/fd.hpp"

namespace harness::inline os {

// It watches folders, since an editor that saves by renaming replaces the file itself.
class FileWatch {
public:
    FileWatch();

    // The file need not exist yet. A folder stands for every file under it.
    void add(const std::filesystem::path& path);
    // Returns the name of a file that was saved since the last call, once saving has stopped.
    // Throws Interrupted on Ctrl-C.
    std::string wait();

private:
    struct Folder {
        std::set<std::string> names;
        bool holds_tests = false;  // a new test beside the others counts too
        bool whole = false;
    };

    Folder* watch_folder(const std::filesystem::path& path);
    void add_file(const std::filesystem::path& path);
    bool events_come_within(int timeout_ms) const;
    void read_events(std::string& changed) const;

    Fd inotify_;
    std::map<int, Folder> folders_;
};

}  // namespace harness::inline os
