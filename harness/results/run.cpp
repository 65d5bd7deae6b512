#include "results/run.hpp"

#include <algorithm>

namespace harness::inline results {
namespace {

std::vector<std::span<const Run>> runs_split_where(std::span<const Run> runs,
                                                   bool (*differ)(const Run&, const Run&)) {
    std::vector<std::span<const Run>> parts;
    for (std::size_t start = 0, at = 1; at <= runs.size(); ++at) {
        if (at < runs.size() && !differ(runs[start], runs[at])) continue;
        parts.push_back(runs.subspan(start, at - start));
        start = at;
    }
    return parts;
}

}  // namespace

std::vector<std::span<const Run>> by_problem(std::span<const Run> runs) {
    return runs_split_where(runs,
                            [](const Run& a, const Run& b) { return a.problem != b.problem; });
}

std::vector<std::span<const Run>> by_solution(std::span<const Run> runs) {
    return runs_split_where(runs, [](const Run& a, const Run& b) {
        return a.problem != b.problem || a.solution != b.solution;
    });
}

Tally tally(std::span<const Run> runs) {
    Tally total{.deciding = &runs.front()};
    for (const Run& run : runs) {
        if (run.verdict.accepted()) {
            ++total.accepted;
        } else if (total.deciding->verdict.accepted()) {
            total.deciding = &run;
        }
        if (run.verdict.score) total.score = total.score.value_or(0) + *run.verdict.score;
        total.worst.cpu_ms = std::max(total.worst.cpu_ms, run.usage.cpu_ms);
        total.worst.wall_ms = std::max(total.worst.wall_ms, run.usage.wall_ms);
        total.worst.memory_kib = std::max(total.worst.memory_kib, run.usage.memory_kib);
    }
    return total;
}

Run no_cases_run(const std::string& solution, const std::string& message, const std::string& help) {
    Run run{{verdict_for(Reason::no_cases, message)}, solution, "drawn"};
    run.verdict.help = help;
    return run;
}

}  // namespace harness::inline results
