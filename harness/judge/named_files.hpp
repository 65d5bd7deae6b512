// Explains the failure of a program that uses named files where spar gave it standard streams.
#pragma once

#include "judge/pass.hpp"
#include "model/verdict.hpp"

namespace harness::inline judge {

// Adds the files and the flags for them to a failed pass's verdict, if they are its cause.
void mention_named_files(Workspace& space, const PassPlan& plan, const Pass& pass,
                         Verdict& verdict);

}  // namespace harness::inline judge
