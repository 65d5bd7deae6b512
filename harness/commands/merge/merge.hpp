// Joins the reports of shards into the one that a single machine would have given.
#pragma once

#include <string>
#include <vector>

#include "results/report.hpp"

namespace harness::commands::merge {

// Refuses any set but all the shards of one job, each once and each finished.
Report merge_reports(const std::vector<std::string>& files);

}  // namespace harness::commands::merge
