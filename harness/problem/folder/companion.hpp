// A problem as the Competitive Companion browser extension sends it, and as cph saves it.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace harness::inline problem {

struct CompanionProblem {
    std::string name;
    std::string contest;  // empty for a problem sent alone
    std::string url;
    double time_s = 0;  // 0: not given
    double memory_mib = 0;
    bool interactive = false;
    std::string input_file;  // empty: stdin
    std::string output_file;
    std::vector<std::pair<std::string, std::string>> samples;
    std::string batch;
    std::size_t batch_size = 1;
};

// Throws Error for anything else.
CompanionProblem parse_companion_problem(const std::string& json);

}  // namespace harness::inline problem
