// `spar verify`: checks problems' tests and judges, and that each solution gets its verdict.
#pragma once

#include <string>
#include <vector>

#include "problem/load.hpp"
#include "report/sink.hpp"
#include "workflow/settings.hpp"

namespace harness {

struct VerifyRequest {
    std::vector<std::string> places;  // problems or contest folders; none: the current folder
    ProblemRequest problem;           // its flags apply to each
    bool strict = false;
    bool fail_fast = false;
};

// Of several problems, one that is broken is a finding, and the rest are still verified.
Report verify_problems(const VerifyRequest& request, const Settings& settings, Sink& sink);

}  // namespace harness
