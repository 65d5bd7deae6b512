// Adds to a played game what only its programs' builds can tell: the user's own paths in place of
// the cache's, the compiler's warnings, and the remedy for a file that was not copied.
#pragma once

#include <memory>
#include <string>

#include "judge/game.hpp"

namespace harness::inline session {

std::string in_user_terms(std::string text, const Program& program);

void annotate_verdict(Verdict& verdict, const Panel& panel, const Game& game,
                      const Recording* recording);

// The same recording, unless some stderr in it names a copy.
std::shared_ptr<const Recording> in_user_terms(std::shared_ptr<const Recording> recording,
                                               const Panel& panel, const Game& game);

}  // namespace harness::inline session
