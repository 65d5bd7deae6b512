// Random edits of a game's picks, for climbing toward a worst case.
#pragma once

#include "search/dice.hpp"
#include "search/trial.hpp"

namespace harness::inline search {

// Every value stays in its range. There must be at least one pick.
Picks mutated(Picks picks, Dice& dice);

}  // namespace harness::inline search
