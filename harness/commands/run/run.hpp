// `spar run`: judges solutions on every test.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "problem/problem.hpp"
#include "results/report.hpp"
#include "results/sink.hpp"
#include "session/settings.hpp"

namespace harness::commands::run {

struct RunRequest {
    std::vector<std::string> solutions;
    bool fail_fast = false;
    std::string input;       // --input as typed; the problem then has that one test
    std::string first_test;  // played before the others, if the problem has it
    // Told of the files that the verdicts depend on, as they become known.
    std::function<void(const std::filesystem::path&)> depends_on;
};

Report run_solutions(Problem problem, const RunRequest& request, const Settings& settings,
                     Sink& sink);

}  // namespace harness::commands::run
