// A report as JUnit XML: a suite for each solution, a case for each run and each finding.
#pragma once

#include <filesystem>

#include "results/report.hpp"

namespace harness::inline report {

void write_junit(const Report& report, const std::filesystem::path& path);

}  // namespace harness::inline report
