// Derives a time limit from a package's own solutions, where it gives none.
#pragma once

#include "session/session.hpp"

namespace harness::inline session {

// A measurement is cached, and used again unless it is asked for afresh.
enum class Timing { cached, afresh };

void settle_time_limit(Session& session, Timing timing = Timing::cached);

}  // namespace harness::inline session
