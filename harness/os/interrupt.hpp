// Ctrl-C as a flag and a descriptor, so that every wait can end on it.
#pragma once

namespace harness::inline os {

// Catches SIGINT, SIGTERM and SIGHUP, and ignores SIGPIPE. A second Ctrl-C exits at once.
void catch_interrupts();
bool interrupted();
// Readable, for good, once interrupted. -1 before catch_interrupts, which poll skips.
int interrupt_fd();
void throw_if_interrupted();

}  // namespace harness::inline os
