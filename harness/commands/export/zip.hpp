// A package as one file.
#pragma once

#include <filesystem>
#include <string>

namespace harness::commands::exporting {

// Packs the files below `folder`, each under `prefix`. The same files give the same bytes.
void write_zip(const std::filesystem::path& folder, const std::string& prefix,
               const std::filesystem::path& zip);

}  // namespace harness::commands::exporting
