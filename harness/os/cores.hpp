// Shares the machine's cores among workers, those of other spar processes included.
#pragma once

#include "os/fd.hpp"

namespace harness::inline os {

// The CPUs that this thread may run on, or fewer under a container's CPU quota.
unsigned usable_cores();

// Pins the calling thread to the allowed core that the fewest workers have claimed.
// The claim lasts until the descriptor is closed, or the process dies.
Fd pin_to_free_core();

}  // namespace harness::inline os
