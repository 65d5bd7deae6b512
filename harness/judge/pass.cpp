#include "judge/pass.hpp"

#include <algorithm>

#include "os/files.hpp"

namespace harness::inline judge {

MatchLimits match_limits_for(const Terms& terms) {
    const auto output = static_cast<std::uint64_t>(terms.limits.output_bytes());
    const double wall_s = terms.limits.wall_s() + (terms.overtime - 1) * terms.limits.time_s;
    return {.wall_ms = terms.untimed ? 0 : 1000 * wall_s,
            .judge_wall_ms = terms.untimed ? 0 : 1000 * terms.limits.judge_time_s(),
            .output_bytes = output,
            .judge_output_bytes = std::max<std::uint64_t>(256 * mib, 4 * output)};
}

Keeper& furnished_keeper(Workspace& space, const PassPlan& plan, std::size_t lane) {
    Keeper& keeper = space.fresh_keeper(plan.role, lane);
    if (!plan.test.files.empty()) {
        std::filesystem::copy(plan.test.files, keeper.scratch(),
                              std::filesystem::copy_options::recursive);
    }
    return keeper;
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
