// Reports as JSON, and back again for `merge`. docs/json.md gives the schema.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "model/calls.hpp"
#include "results/report.hpp"

namespace harness::inline results {

// Streams the runs, so that memory stays flat. With `ascii`, other characters are escaped.
void write_json(const Report& report, bool ascii,
                const std::function<void(std::string_view)>& write);
Report read_report(const std::filesystem::path& path);

// For a fingerprint: every key of both that differs from its default, but those in `left_out`.
std::string terms_as_json(const Calls& calls, const Scoring& scoring,
                          const std::vector<std::string>& left_out);

}  // namespace harness::inline results
