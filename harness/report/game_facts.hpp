// What `show` says of a game besides its conversation, on a terminal and on the page alike.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "explain/explanation.hpp"
#include "report/console.hpp"
#include "transcript/transcript.hpp"

namespace harness::inline report {

struct GameFact {
    std::string name;
    std::string value;
};

std::vector<GameFact> game_facts(const TranscriptHeader& header);
std::vector<GameFact> game_facts(const GameOutcome& result);

inline constexpr std::string_view cut_short_words =
    "the log was cut short, and is shown as far as it goes";

// The whole of `spar show`. Without `all`, a long game's middle and long lines' ends are left out.
void print_game(Console& console, const ExplainedGame& game, bool all);

}  // namespace harness::inline report
