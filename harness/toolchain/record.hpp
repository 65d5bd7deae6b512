// Named lists of strings, in a form that loads in microseconds. The cache's bookkeeping.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace harness::inline toolchain {

using Words = std::vector<std::string>;
using Record = std::map<std::string, Words>;

// Nothing if the file is absent or damaged.
std::optional<Record> load_record(const std::filesystem::path& path);
void save_record(const std::filesystem::path& path, const Record& record);

// For what only saves time: a cache that cannot be written is reported by the first build.
void try_save_record(const std::filesystem::path& path, const Record& record);

// Empty where the field is absent.
std::string first_of(const Record& record, const std::string& field);

inline void append(Words& words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
}

}  // namespace harness::inline toolchain
