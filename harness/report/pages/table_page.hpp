// A whole report as an HTML page: the table, and what went wrong.
#pragma once

#include <filesystem>

#include "results/report.hpp"

namespace harness::inline report {

// Each failure's conversation gets a page of its own, in a folder beside this one.
void write_table_page(const Report& report, const std::filesystem::path& page);

}  // namespace harness::inline report
