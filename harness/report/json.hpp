// Reports as JSON, and back again for `merge`. docs/reports.md gives the schema.
#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "report/report.hpp"

namespace harness {

using Json = nlohmann::ordered_json;

inline constexpr int report_schema = 1;

Json run_to_json(const Run& run);
Run run_from_json(const Json& json);
// Streams the runs, so that memory stays flat.
void write_json(const Report& report, const std::function<void(std::string_view)>& write);
Report read_report(const std::filesystem::path& path);

}  // namespace harness
