// A PID namespace with its own /proc: programs see no other process, and none outlives its init.
#pragma once

#include <sys/types.h>

namespace harness::inline keeper {

// Like fork, with the child as init. -1 where the kernel or a container forbids any step.
pid_t fork_into_namespaces();

}  // namespace harness::inline keeper
