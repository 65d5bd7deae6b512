// Decides where a search's cases come from. Only running a program shows whether it has the SDK.
#pragma once

#include <functional>

#include "report/search_summary.hpp"
#include "workflow/workers.hpp"

namespace harness {

struct SourceProbe {
    const Panel& panel;
    const Program& solution;
    const Settings& settings;
    Workers& workers;
    std::function<void()> prepare_tests;  // called only if the tests matter
};

// Each throws an Error where there is nothing to search.
CaseSource source_for_stress(const SourceProbe& probe);
CaseSource source_for_explore(const SourceProbe& probe, bool bounded);

// "cases from the generator gen.py, given a seed".
std::string describe_source(CaseSource source, const Panel& panel);

}  // namespace harness
