// The scoring keys of an ICPC package's testdata.yaml and test_group.yaml.
#pragma once

#include "problem/icpc/icpc.hpp"

namespace harness::icpc {

std::vector<std::string> group_keys(const Package& package);

// Legacy: changes what `group` inherited.
void read_grading(const Problem& problem, const Setting& settings, TestGroup& group);

// 2025-09. `parent` holds the groups read before this one.
void read_aggregation(const Problem& problem, const Setting& settings, const TestGroup& parent,
                      TestGroup& group, const std::filesystem::path& folder);

// Gives each test its maximum, and the root the maximum of `secret`.
void share_out_scores(TestGroup& root);

}  // namespace harness::icpc
