// Reports as JSON, and back again for `merge`. docs/reports.md gives the schema.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "report/report.hpp"

namespace harness {

using Json = nlohmann::ordered_json;

Json run_to_json(const Run& run);
Run run_from_json(const Json& json);
Report read_report(const std::filesystem::path& path);

}  // namespace harness
