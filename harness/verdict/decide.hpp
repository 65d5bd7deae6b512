// The verdict rule of docs/verdicts.md, as one pure function.
#pragma once

#include <optional>

#include "model/facts.hpp"
#include "model/limits.hpp"
#include "model/program.hpp"
#include "model/verdict.hpp"

namespace harness {

// What the rule needs to know besides what happened. A side played by a script has no program.
struct Contest {
    Limits limits;
    const Program* solution = nullptr;
    const Program* judge = nullptr;
};

Verdict decide(const Facts& facts, const Contest& contest);

// The solution's own failure, whatever the judge said: MLE, OLE, TLE, ILE, then RTE.
std::optional<Verdict> own_failure(const Facts& facts, const Contest& contest);

}  // namespace harness
