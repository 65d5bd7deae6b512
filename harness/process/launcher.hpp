// Starts the spar-keeper executable.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace harness::inline process {

// In a session of its own, out of reach of the terminal's Ctrl-C. The descriptors, where not -1,
// become wire::orders_fd and wire::endings_fd.
pid_t launch_keeper(const std::vector<std::string>& arguments, int orders, int endings);

// Waits for it, and gives its status as wait does.
int reap_keeper(pid_t keeper);

}  // namespace harness::inline process
