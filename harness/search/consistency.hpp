// A walk proves something only if the same history always leads to the same next step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "search/branches.hpp"

namespace harness::inline search {

// Compares a game played from `path` with an earlier one that went at least partly the same way.
std::optional<Inconsistency> find_inconsistency(const Line& earlier, const Path& path,
                                                const Trial& trial);

}  // namespace harness::inline search
