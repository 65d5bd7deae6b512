// Gathers valid inputs that the tests lack, by a guided search over the model solution.
#pragma once

#include <filesystem>

#include "commands/audit/examination.hpp"

namespace harness::commands::audit {

// Writes them, with their answers, into `folder`, and lists them in Examination::cases. Says in
// the summary if the problem gives no way to make any.
void gather_cases(Examination& exam, const std::filesystem::path& folder, std::uint64_t games,
                  double share);

// A test of that input, in `file`, with the model's answer beside it if it can give one.
TimedTest timed_test_of(Examination& exam, Runner& runner, const std::string& input,
                        const std::filesystem::path& file);

}  // namespace harness::commands::audit
