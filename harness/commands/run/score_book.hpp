// The scores of earlier runs, in .spar/scores.json: each test's best, and each solution's last two
// versions. A test is known by its input and its judge, so a changed one starts afresh.
#pragma once

#include "results/report.hpp"
#include "session/session.hpp"

namespace harness::commands::run {

// Sets Report::scores. Open-ended ones are given relative to the book, and entered in it; a lone
// solution is compared with its previous version.
void score_report(Report& report, const Session& session);

}  // namespace harness::commands::run
