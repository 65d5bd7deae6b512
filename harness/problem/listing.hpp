// Looking through a problem's folders.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "model/source.hpp"

namespace harness::inline problem {

inline constexpr std::size_t most_package_entries = 200000;
inline constexpr std::size_t most_folder_depth = 32;

// In natural order, without hidden entries and editors' or archivers' litter. None if the folder
// is missing.
std::vector<std::filesystem::directory_entry> entries_of(const std::filesystem::path& folder);

// Every file at or below `folder`, relative to it.
std::vector<std::string> files_below(const std::filesystem::path& folder);

// Absolute, with no dots and no final slash; links are kept.
std::filesystem::path tidy_path(const std::filesystem::path& path);
bool is_inside(const std::filesystem::path& path, const std::filesystem::path& folder);

// Named as a user would type its path.
Source source_at(const std::filesystem::path& path);

}  // namespace harness::inline problem
