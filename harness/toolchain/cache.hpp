// The compile cache. An entry is a folder named by the hash of all that went into it.
//
//   programs/KEY/   src/ (the copied sources), out/, and `record`, written last: the entry exists
//                   once that does. Entries are built in place, since builds may embed their path
//   memos/KEY       small records that only save time
//   locks           one file whose bytes are locked, two for each key
//
// The kernel drops a dead process's locks, so a killed spar never blocks the next.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "os/fd.hpp"
#include "os/hash.hpp"
#include "toolchain/record.hpp"

namespace harness::inline toolchain {

// The start of every key: the cache's format, and what kind of thing is kept.
Hasher cache_key(std::string_view kind);
std::filesystem::path memo_path(const Hasher& key);

// Changes whenever the file is written or replaced; empty if it is absent.
std::string file_stamp(const std::filesystem::path& path);

class CacheEntry {
public:
    // From here until spar exits, no process evicts the entry.
    explicit CacheEntry(const Hasher& key);

    const std::filesystem::path& folder() const { return folder_; }
    std::filesystem::path src() const { return folder_ / "src"; }
    std::filesystem::path out() const { return folder_ / "out"; }

    // The record of a finished entry whose files are all as they were built.
    std::optional<Record> find() const;
    void mark_used() const;

    // Only the holder of the descriptor may fill the entry. `lock` waits; Ctrl-C ends the wait.
    Fd lock() const;
    Fd try_lock() const;
    void start_afresh() const;
    void finish(Record record) const;
    void discard() const;

private:
    std::string key_;
    std::filesystem::path folder_;
};

std::uintmax_t cache_limit_bytes();
std::uintmax_t cache_bytes();
// Evicts the least recently used entries until the cache is within its bound.
void trim_cache();

// Throws Error: the cache cannot be written, and how to move it.
[[noreturn]] void throw_unwritable_cache(const std::string& cause);

}  // namespace harness::inline toolchain
