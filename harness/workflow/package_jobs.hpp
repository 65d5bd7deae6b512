// Building and running a package's own programs, outside the judging of solutions.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "judge/arena.hpp"
#include "report/sink.hpp"
#include "workflow/settings.hpp"

namespace harness {

// Throws JudgeBuildError if one does not compile.
std::vector<Program> build_judge_programs(const std::vector<Source>& sources,
                                          const Settings& settings, Sink& sink);

// Calls `job` with each index below `count`, on the workers, and shows progress as `doing`.
// Throws Interrupted on Ctrl-C.
void for_each_job(const Panel& panel, const Settings& settings, Sink& sink,
                  const std::string& doing, std::size_t count,
                  const std::function<void(Arena&, std::size_t)>& job);

}  // namespace harness
