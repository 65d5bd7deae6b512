// What spar adds to a C or C++ build: keeper/runtime's sources as one cached object file, and the
// flags that go with it.
#pragma once

#include "model/program.hpp"
#include "toolchain/plan.hpp"
#include "toolchain/record.hpp"

namespace harness::inline toolchain {

// For a plan whose flags are known and whose key is not yet.
void add_hooks(BuildPlan& program);

// The {hooks} of a compiler's command. Compiles them if they are not in the cache.
Words built_hooks(const BuildPlan& hooks);

// Says which hooks the built program carries, and puts Python's in its command.
void fit_hooks(Program& program, const BuildPlan& plan);

}  // namespace harness::inline toolchain
