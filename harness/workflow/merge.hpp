// Joins the reports of shards into the one that a single machine would have given.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

namespace harness {

// Refuses any set but all the shards of one job, each once and each finished.
Report merge_reports(const std::vector<std::string>& files);

// `shards` are in order, and `merged` has what they have in common.
void join_search_shards(Report& merged, const std::vector<Report>& shards);

}  // namespace harness
