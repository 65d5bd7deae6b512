// Content hashes, for cache keys and fingerprints.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

struct XXH3_state_s;

namespace harness::inline os {

class Hasher {
public:
    Hasher();
    // Fields are delimited: "ab", "c" differs from "a", "bc".
    Hasher& add(std::string_view field);
    Hasher& add_file(const std::filesystem::path& path);
    std::string hex() const;  // 32 digits

private:
    std::shared_ptr<XXH3_state_s> state_;
};

}  // namespace harness::inline os
