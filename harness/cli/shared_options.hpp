// The options that judging commands share, and the values that they turn into.
#pragma once

#include <memory>

#include "cli/command.hpp"
#include "problem/load.hpp"
#include "report/sink.hpp"
#include "workflow/settings.hpp"

namespace harness {

OptionGroup problem_options();  // -p, the problem's programs, its limits
OptionGroup build_options();    // --std, --sanitize, the sandbox
OptionGroup worker_options();   // -j, --seed, --shard, --no-pin, --transcripts
OptionGroup report_options();   // --json, --junit

// The terminal and every report file that was asked for.
std::unique_ptr<Sink> open_reports(const Arguments& arguments);
Settings settings_from(const Arguments& arguments);
ProblemRequest problem_request_from(const Arguments& arguments,
                                    const std::vector<std::string>& solutions, Sink& sink);

}  // namespace harness
