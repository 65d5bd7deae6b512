// Listing and emptying folders by descriptor, with few system calls and no limit on path length.
#pragma once

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <string>
#include <string_view>
#include <vector>

#include "os/fd.hpp"

namespace harness {

struct FolderEntry {
    std::string name;
    ino_t inode = 0;
};

inline Fd open_folder(const std::string& path, int under = AT_FDCWD) {
    return Fd(openat(under, path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

// Empty if it cannot be read.
inline std::vector<FolderEntry> folder_entries(const Fd& folder) {
    std::vector<FolderEntry> entries;
    alignas(dirent64) std::array<char, 8192> buffer;
    lseek(folder.get(), 0, SEEK_SET);
    for (ssize_t got = 0; (got = getdents64(folder.get(), buffer.data(), buffer.size())) > 0;) {
        for (ssize_t at = 0; at < got;) {
            const auto* entry = reinterpret_cast<const dirent64*>(buffer.data() + at);
            const std::string_view name = entry->d_name;
            if (name != "." && name != "..") entries.push_back({std::string(name), entry->d_ino});
            at += entry->d_reclen;
        }
    }
    return entries;
}

// Also removes folders that a program made without permissions. False if anything is left.
inline bool empty_folder(const Fd& folder) {
    bool emptied = true;
    for (const FolderEntry& entry : folder_entries(folder)) {
        const char* name = entry.name.c_str();
        if (unlinkat(folder.get(), name, 0) == 0) continue;
        if (errno == EISDIR) {
            fchmodat(folder.get(), name, S_IRWXU, 0);
            empty_folder(open_folder(entry.name, folder.get()));
        }
        emptied = unlinkat(folder.get(), name, AT_REMOVEDIR) == 0 && emptied;
    }
    return emptied;
}

}  // namespace harness
