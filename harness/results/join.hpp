// Joins the reports of shards into the one that a single machine would have given.
#pragma once

#include <vector>

#include "results/report.hpp"

namespace harness::inline results {

// `shards` are all those of one job, in order.
Report join_shards(std::vector<Report> shards);

// `merged` has what they have in common.
void join_search_shards(Report& merged, const std::vector<Report>& shards);

}  // namespace harness::inline results
