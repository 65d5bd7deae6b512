// Diagnostics for --debug-log. Results never go here.
#pragma once

#include <filesystem>
#include <string_view>

namespace harness::inline os {

// Call it before any thread starts. "-" is stderr.
void enable_debug_log(const std::filesystem::path& path);
bool debug_log_enabled();
void debug_log(std::string_view message);

}  // namespace harness::inline os
