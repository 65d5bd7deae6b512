// Annotations and a job summary under GitHub Actions.
#pragma once

#include <string>
#include <string_view>

#include "results/report.hpp"

namespace harness::inline report {

bool under_github_actions();

// The runner obeys a log line that starts with "::" or holds "##[", whoever printed it.
std::string without_workflow_commands(std::string_view line);

// The runner reads annotations from stdout and stderr alike; `fd` is the one that people read.
void report_to_github(const Report& report, int fd);

}  // namespace harness::inline report
