// The keeper's end of the page that it shares with a program's hooks; see runtime/launch.h.
#pragma once

#include "keeper/runtime/launch.h"

namespace harness::inline keeper {

// Puts it on spar_launch_fd, and readies the hooks' other descriptors for spawn. Null if `ulimit
// -n` forbids.
spar_launch* make_launch_page();

}  // namespace harness::inline keeper
