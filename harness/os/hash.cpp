#include "os/hash.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <cstdint>

#include "os/files.hpp"

namespace harness::inline os {

Hasher::Hasher() : state_(XXH3_createState(), XXH3_freeState) { XXH3_128bits_reset(state_.get()); }

Hasher& Hasher::add(std::string_view field) {
    const std::uint64_t size = field.size();
    XXH3_128bits_update(state_.get(), field.data(), field.size());
    XXH3_128bits_update(state_.get(), &size, sizeof size);
    return *this;
}

Hasher& Hasher::add_file(const std::filesystem::path& path) {
    std::uint64_t size = 0;
    for_each_chunk(path, [&](std::string_view chunk) {
        XXH3_128bits_update(state_.get(), chunk.data(), chunk.size());
        size += chunk.size();
    });
    XXH3_128bits_update(state_.get(), &size, sizeof size);
    return *this;
}

std::string Hasher::hex() const {
    const XXH128_hash_t hash = XXH3_128bits_digest(state_.get());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace harness::inline os
