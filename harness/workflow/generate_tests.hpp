// Makes the inputs and answers that a package only describes, once, in the cache.
#pragma once

#include "judge/panel.hpp"
#include "report/sink.hpp"
#include "workflow/settings.hpp"

namespace harness {

// A generator or main solution that fails is an Error with the judge-error status.
void generate_tests(Panel& panel, const Settings& settings, Sink& sink);

}  // namespace harness
