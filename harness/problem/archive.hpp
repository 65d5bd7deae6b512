// Packages that come as ZIP files.
#pragma once

#include <cstdint>
#include <filesystem>

namespace harness::inline problem {

inline constexpr std::int64_t most_unpacked_bytes = std::int64_t{8} << 30U;

// The folder in the cache that holds the archive's contents. An archive past the limits, or with
// an entry or link that leads outside that folder, is an Error and leaves nothing behind.
std::filesystem::path unpacked_archive(const std::filesystem::path& file);

// The same, but inside the one folder that archivers often wrap everything in.
std::filesystem::path archive_contents(const std::filesystem::path& file);

}  // namespace harness::inline problem
