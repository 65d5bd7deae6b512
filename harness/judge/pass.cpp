#include "judge/pass.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "os/files.hpp"
#include "toolchain/sanitizer_report.hpp"

namespace harness::inline judge {

Terms terms_for(const Game& game, Limits limits) {
    if (game.solution != nullptr && game.solution->sanitized) {
        // ASan keeps 256 MiB of freed blocks, and pads every block and every frame.
        constexpr double slowdown = 10;
        constexpr std::int64_t padding = 4;
        constexpr std::int64_t own_mib = 512;
        limits.given_judge_time_s = limits.judge_time_s();
        limits.given_wall_s = limits.wall_s() + (slowdown - 1) * limits.time_s;
        limits.time_s *= slowdown;
        limits.memory_mib = padding * limits.memory_mib + own_mib;
    }
    return {limits, game.start, game.untimed, game.overtime, game.steering.solution_seed};
}

MatchLimits match_limits_for(const Terms& terms) {
    const auto output = static_cast<std::uint64_t>(terms.limits.output_bytes());
    const double wall_s = terms.limits.wall_s() + (terms.overtime - 1) * terms.limits.time_s;
    return {.wall_ms = terms.untimed ? 0 : 1000 * wall_s,
            .judge_wall_ms = terms.untimed ? 0 : 1000 * terms.limits.judge_time_s(),
            .output_bytes = output,
            .judge_output_bytes = std::max<std::uint64_t>(256 * mib, 4 * output)};
}

Launch solution_launch(const Workspace& space, const PassPlan& plan, std::size_t process) {
    Launch launch = space.solution_launch(*plan.game.solution, plan.test, plan.terms);
    launch.seed = plan.terms.seed_for(plan.role, process);
    return launch;
}

Keeper& solution_keeper(Workspace& space, const PassPlan& plan, std::size_t lane) {
    return space.keeper(plan.role, lane, plan.game.trace >= 0);
}

void furnish(const Keeper& keeper, const std::filesystem::path& folder) {
    using std::filesystem::copy_options;
    if (folder.empty()) return;
    std::filesystem::copy(folder, keeper.scratch(),
                          copy_options::recursive | copy_options::overwrite_existing);
}

std::unique_ptr<Player> solution_player(Workspace& space, const PassPlan& plan, std::size_t lane,
                                        Launch launch, ProcessPlayer::Wiring wiring,
                                        std::size_t wired) {
    Keeper& keeper = solution_keeper(space, plan, lane);
    keeper.empty_scratch();
    furnish(keeper, plan.game.solution->working_files);
    furnish(keeper, plan.test.files);
    if (plan.game.trace >= 0) {
        launch.environment.push_back("SPAR_TRACE=" + std::to_string(wired));
        wiring = [streams = std::move(wiring), trace = plan.game.trace](const PlayerEnds& ends) {
            std::vector<int> all = streams(ends);
            all.push_back(trace);
            return all;
        };
    }
    return std::make_unique<ProcessPlayer>(keeper, std::move(launch), std::move(wiring));
}

std::string thread_crash_in(const Pass& pass) {
    const std::string& errors = pass.facts.solution_words.stderr_text;
    const std::size_t at =
        std::min(errors.find("Exception in thread"), errors.find(" panicked at"));
    if (pass.contest.solution == nullptr || at == std::string::npos || !pass.facts.solution.clean())
        return {};
    return exception_finding(*pass.contest.solution, errors.substr(errors.rfind('\n', at) + 1));
}

void copy_left_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    const Fd source = open_left_file(from);
    const Fd copy = open_to_write(to);
    if (!source) return;
    for_each_chunk(source.get(), from.string(),
                   [&](std::string_view chunk) { write_all(copy.get(), chunk, to.string()); });
}

Contest PassPlan::contest(Ruled ruled) const {
    Contest contest{.limits = terms.limits, .solution = game.solution, .ruled = ruled};
    if (role == Role::reference) contest.subject = "the reference " + game.solution->name;
    return contest;
}

}  // namespace harness::inline judge
