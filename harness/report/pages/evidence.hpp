// An Explanation and a Verdict as HTML, for a game's page and the report's alike. Each part is
// empty if it has nothing to say.
#pragma once

#include <string>

#include "explain/explanation.hpp"
#include "model/verdict.hpp"

namespace harness::inline report {

const char* verdict_class(VerdictKind kind);  // "good", "bad" or "caution"

std::string detail_html(const std::string& words);  // another program's
std::string test_html(const Explanation& told);
std::string marked_line_html(const Explanation& told);
// Expected beside received, a traceback, other programs' words and the remedy.
std::string evidence_html(const Verdict& verdict, const Explanation& told);

}  // namespace harness::inline report
