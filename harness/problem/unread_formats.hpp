// Formats that spar knows by sight and does not read. Taken for a plain folder, such a package
// would be judged without its checker or its limits.
#pragma once

#include <filesystem>
#include <optional>

#include "model/diagnostic.hpp"

namespace harness::inline problem {

// The refusal, if `folder` holds such a package.
std::optional<Diagnostic> unread_format_in(const std::filesystem::path& folder);

}  // namespace harness::inline problem
