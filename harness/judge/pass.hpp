// One run of the solution. Most games have one pass; multi-pass and run-twice problems have more.
#pragma once

#include <filesystem>

#include "judge/game.hpp"
#include "judge/workspace.hpp"
#include "match/match.hpp"
#include "match/scribe.hpp"
#include "model/facts.hpp"
#include "verdict/decide.hpp"

namespace harness::inline judge {

struct PassPlan {
    const Game& game;
    TestCase test;  // a later pass has an input of its own
    Steering steering;
    Terms terms;
    Role role = Role::solution;

    Contest contest(Ruled ruled) const;
};

struct Pass {
    Facts facts;
    Contest contest;
    ChannelReport sdk;
    std::filesystem::path output;  // what a checker would read: the solution's, or the interactor's
};

Pass play_interactive_pass(Workspace& space, const PassPlan& plan, Scribe& scribe);
// Leaves the solution's output unchecked.
Pass play_static_pass(Workspace& space, const PassPlan& plan, Scribe& scribe);

MatchLimits match_limits_for(const Terms& terms);
// The solution's keeper, with the test's own files in its scratch folder.
Keeper& furnished_keeper(Workspace& space, const PassPlan& plan, std::size_t lane);
// Copies a file that a program may have left; if it left none, the copy is empty.
void copy_left_file(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace harness::inline judge
