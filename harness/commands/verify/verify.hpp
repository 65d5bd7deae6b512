// `spar verify`: checks problems' tests and judges, and that each solution gets its verdict.
#pragma once

#include <string>
#include <vector>

#include "problem/load.hpp"
#include "results/report.hpp"
#include "results/sink.hpp"
#include "session/settings.hpp"

namespace harness::commands::verify {

struct VerifyRequest {
    std::vector<std::string> places;  // problems or contest folders; none: the current folder
    ProblemRequest problem;           // its flags apply to each
    std::vector<std::string> solution_patterns;  // none: all solutions
    bool allow_blanks = false;
    bool strict = false;
    bool fail_fast = false;
};

// Of several problems, one that is broken is a finding, and the rest are still verified.
Report verify_problems(const VerifyRequest& request, const Settings& settings, Sink& sink);

}  // namespace harness::commands::verify
