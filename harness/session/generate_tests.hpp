// Makes the inputs and answers that a package only describes, once, in the cache.
#pragma once

#include "session/session.hpp"

namespace harness::inline session {

// A generator or main solution that fails is an Error with the judge-error status.
void generate_tests(Session& session);

}  // namespace harness::inline session
