// --bound and --largest: which cases a random search may play.
#pragma once

#include <cstdint>

#include "search/branches.hpp"
#include "search/sizes.hpp"

namespace harness::inline search {

struct Confines {
    std::uint64_t bound = no_bound;
    bool largest = false;

    bool any() const { return bound != no_bound || largest; }
};

// Steers a move that has no listed picks yet.
void confine(Move& move, const Confines& confines, const Sizes& sizes);

// Brings the picks within the confines. False if they were so already.
bool mend(std::vector<Pick>& picks, const Confines& confines, const Sizes& sizes);

// A case can still stray, since one pick's range may follow from another. It is then mended and
// played again, and in the end skipped.
Playout play_confined(const Play& play, Move move, const Confines& confines, const Sizes& sizes);

}  // namespace harness::inline search
