// Packages that come as ZIP files.
#pragma once

#include <cstdint>
#include <filesystem>

namespace harness::inline problem {

inline constexpr std::int64_t most_unpacked_bytes = std::int64_t{8} << 30U;

// The folder in the cache that holds the archive's contents, or the one that archivers often wrap
// them in. An archive past the limits, or with an entry or link that leads outside its folder, is
// an Error and leaves nothing behind.
std::filesystem::path archive_contents(const std::filesystem::path& file);

}  // namespace harness::inline problem
