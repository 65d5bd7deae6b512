// The part of the cache that holds problems' data: unpacked archives, generated tests, clean
// copies and measured times. Entries are whole or absent, and go after a month unused.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "os/hash.hpp"

namespace harness::inline problem {

std::optional<std::filesystem::path> find_stored(const std::string& key);

// The entry under `key`. If there is none, `fill` is given an empty folder to make it in.
std::filesystem::path stored_folder(const std::string& key,
                                    const std::function<void(const std::filesystem::path&)>& fill);

// Changes whenever the file does, without reading it.
std::string stamp_of(const std::filesystem::path& file);

}  // namespace harness::inline problem
