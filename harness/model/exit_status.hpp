// spar's exit statuses. Scripts depend on the numbers.
#pragma once

namespace harness::inline model {

enum class ExitStatus {
    ok = 0,
    solution_failed = 1,
    bad_input = 2,
    judge_error = 3,
    out_of_budget = 4,
    interrupted = 130,
};

}  // namespace harness::inline model
