// The options that judging commands share, and the values that they turn into.
#pragma once

#include <functional>
#include <memory>

#include "cli/command.hpp"
#include "problem/load.hpp"
#include "results/report.hpp"
#include "results/sink.hpp"
#include "session/settings.hpp"

namespace harness::cli {

OptionGroup problem_options();    // -p, the problem's programs, its limits
OptionGroup build_options();      // --std, --sanitize, the sandbox
OptionGroup worker_options();     // -j, --seed, --shard, --no-pin, --transcripts
OptionGroup report_options();     // --json, --junit, --html
OptionGroup selection_options();  // --test, --fail-fast

// The terminal and every report file that was asked for. With `list_runs`, the terminal gets a
// line for each run as it ends.
std::unique_ptr<Sink> open_reports(const Arguments& arguments, bool list_runs = false);

// Opens the reports, does the job and sends its report to them. A judge that does not compile,
// or Ctrl-C before anything was learned, still gives a report.
ExitStatus reporting(const std::string& command, const Arguments& arguments,
                     const std::function<Report(Sink&)>& job);

Settings settings_from(const Arguments& arguments);
ProblemRequest problem_request_from(const Arguments& arguments,
                                    const std::vector<std::string>& solutions, Sink& sink);
// For a command whose one operand, if it is given, names the problem.
ProblemRequest problem_operand_from(const Arguments& arguments, Sink& sink);

}  // namespace harness::cli
