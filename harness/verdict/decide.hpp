// The verdict rule of docs/internals/processes.md, as one pure function.
#pragma once

#include <optional>

#include "model/facts.hpp"
#include "model/limits.hpp"
#include "model/program.hpp"
#include "model/verdict.hpp"

namespace harness::inline verdict {

// Whether the judge ruled while the solution ran, or on what it left behind.
enum class Ruled { live, afterwards };

// What the rule needs to know besides what happened. A side played by a script has no program.
struct Contest {
    Limits limits;
    const Program* solution = nullptr;
    const Program* judge = nullptr;
    Ruled ruled = Ruled::live;
    std::string subject = "the solution";  // as messages call it
};

Verdict decide(const Facts& facts, const Contest& contest);

// The solution's own failure, whatever the judge said: MLE, OLE, TLE, ILE, then RTE.
std::optional<Verdict> own_failure(const Facts& facts, const Contest& contest);

}  // namespace harness::inline verdict
