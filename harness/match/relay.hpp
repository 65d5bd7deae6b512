// The event loop of one match. It moves bytes and never blocks on a side; Match decides.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "match/match.hpp"
#include "match/player.hpp"
#include "match/scribe.hpp"
#include "model/facts.hpp"

namespace harness::inline match {

struct Table {
    std::vector<Player*> solutions;
    // None for a static test, whose solution gets no pipes but its stderr.
    Player* judge = nullptr;
    // Reads the judge's verdict from its end and its stderr.
    std::function<Ruling(const Outcome&, const std::string&)> read_ruling;
    // Existing FIFOs, one per lane, for a judge that opens its outputs by name.
    std::vector<std::filesystem::path> judge_fifos;
    MatchLimits limits;
    // When set, the solution is held back until the judge has spoken or ended (true) or a moment
    // has passed (false), and is not started at all if this then gives false.
    std::function<bool(bool)> case_stands;
};

// Throws Interrupted on Ctrl-C.
Facts relay_match(const Table& table, Scribe& scribe);

}  // namespace harness::inline match
