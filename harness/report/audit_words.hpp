// What there is to say of an audit besides its findings, for the terminal and the page alike.
#pragma once

#include <string>
#include <vector>

#include "report/game_facts.hpp"
#include "results/report.hpp"

namespace harness::inline report {

struct AuditWords {
    std::string label;    // "ok", "failed", "interrupted"
    std::string outcome;  // "2 holes in 9 tests"
    std::vector<GameFact> facts;
};

AuditWords audit_words(const Report& report);

}  // namespace harness::inline report
