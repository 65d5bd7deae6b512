// Derives a time limit from a package's own solutions, where it gives none.
#pragma once

#include "judge/panel.hpp"
#include "report/sink.hpp"
#include "workflow/settings.hpp"

namespace harness {

// Like settle_time_limit, but measures afresh and replaces what the cache held.
void remeasure_time_limit(Panel& panel, const Settings& settings, Sink& sink);

}  // namespace harness
