// From what a log says of its game to a problem, a solution and a test on this machine.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "judge/game.hpp"
#include "problem/load.hpp"
#include "session/session.hpp"
#include "transcript/loaded_log.hpp"

namespace harness::commands::replay {

// With no judges: only the limits, and how the solution is built and called. Flags override both.
Problem solution_side_problem(const LoadedLog& log, const ProblemRequest& request);
// From the request where it names a problem or a judge, else from the log.
Problem judge_side_problem(const LoadedLog& log, ProblemRequest request);

// `given`, or else the recorded solution.
std::string solution_path(const LoadedLog& log, const std::string& given, Sink& sink);
// Adds the recorded build flags, where none were given.
Settings with_recorded_build(const LoadedLog& log, const std::string& solution, Settings settings,
                             Sink& sink);

// Whether the log has this program, and a different source for it.
bool differs_from_recorded(const LoadedLog& log, const std::string& role, const Program& program);
void warn_of_changed_judges(const LoadedLog& log, const Panel& panel, Sink& sink);

// A test with no files: the recorded name and arguments.
TestCase recorded_test_frame(const LoadedLog& log, const Tests& tests);
// The log's own test, written into `folder`; else the one beside it; else none.
std::optional<TestCase> recorded_test(const LoadedLog& log, const Tests& tests,
                                      const std::filesystem::path& folder);

// The seed that the solution had in that pass, counted from 0.
std::uint64_t recorded_seed(const LoadedLog& log, std::size_t pass);
void tell_if_unseeded(const LoadedLog& log, const Program& solution, Sink& sink);

}  // namespace harness::commands::replay
