// Whether a process tree is working, sleeping, or can only be woken by its input.
#pragma once

#include <sys/types.h>

#include <span>

#include "keeper/process_tree.hpp"
#include "keeper/wire.hpp"
#include "model/outcome.hpp"

namespace harness::inline keeper {

// Fills in all but the CPU time.
Activity activity_of(std::span<const Process> tree, std::span<const ino_t> inputs,
                     const wire::Words& service_threads);

bool catches_signal(pid_t pid, int signal);

}  // namespace harness::inline keeper
