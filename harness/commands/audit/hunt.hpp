// Plays suspects on the tests and on the new cases, the cheapest games first, so that whatever
// time there is goes to those that may be holes.
#pragma once

#include <vector>

#include "commands/audit/examination.hpp"
#include "commands/audit/suspect.hpp"

namespace harness::commands::audit {

// The quick tests, which catch most.
void screen_on_quick_tests(Examination& exam, std::vector<Suspect>& suspects, double share);

// Until a case refutes it.
void try_new_cases(Examination& exam, std::vector<Suspect>& suspects, double share);

// The tests that are left, for those that `wanted` chooses.
void finish_tests(Examination& exam, std::vector<Suspect>& suspects, double share,
                  bool (*wanted)(const Suspect&));

}  // namespace harness::commands::audit
