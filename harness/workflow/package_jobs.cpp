#include "workflow/package_jobs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "os/folders.hpp"
#include "os/interrupt.hpp"
#include "workflow/setup.hpp"
#include "workflow/workers.hpp"

namespace harness {

std::vector<Program> build_judge_programs(const std::vector<Source>& sources,
                                          const Settings& settings, Sink& sink) {
    const BuildOptions options{.sandbox = settings.sandboxed(),
                               .include_dirs = settings.build.include_dirs,
                               .memory_mib = Limits{}.judge_memory_mib};
    std::vector<BuildJob> jobs;
    jobs.reserve(sources.size());
    for (const Source& source : sources) jobs.push_back({source, options});
    const auto compiling = [&](const Source& source) {
        sink.on(Progress{"compiling " + source.name});
    };
    std::vector<Program> programs;
    for (Build& build : build_all(jobs, settings.workers, compiling)) {
        if (!build.program) {
            throw JudgeBuildError({{display_path(sources[programs.size()].path)},
                                   "this program of the problem's does not compile",
                                   "correct it",
                                   build.compiler_words});
        }
        programs.push_back(std::move(*build.program));
    }
    return programs;
}

void for_each_job(const Panel& panel, const Settings& settings, Sink& sink,
                  const std::string& doing, std::size_t count,
                  const std::function<void(Arena&, std::size_t)>& job) {
    if (count == 0) return;
    Workers workers(panel, settings, std::min<std::size_t>(settings.workers, count));
    std::atomic<std::size_t> next{0};
    workers.run([&](Arena& arena, unsigned) {
        for (std::size_t i = next++; i < count && !workers.failed(); i = next++) {
            throw_if_interrupted();
            sink.on(Progress{fmt::format("{}: {} of {}", doing, i + 1, count)});
            job(arena, i);
        }
    });
    throw_if_interrupted();
}

}  // namespace harness
