// A problem's programs as the files of an ICPC package, each with the headers that it needs.
#pragma once

#include <string>

#include "os/new_files.hpp"
#include "problem/problem.hpp"
#include "toolchain/build.hpp"

namespace harness::commands::exporting {

// Files named `build` and `run` are scripts, and must be made executable.

// One folder that speaks ICPC's protocol. Empty if the default validator will do.
NewFiles icpc_output_validator(const ProblemTerms& problem, const BuildOptions& options);

// A folder for each validator. With none, an SDK interactor checks the tests; failing that,
// the result is empty.
NewFiles icpc_input_validators(const ProblemTerms& problem, const BuildOptions& options);

// The file `name`, or a folder if the solution includes other files.
NewFiles icpc_submission(const Source& source, const std::string& name,
                         const BuildOptions& options);

// With only the characters that a package's names may have.
std::string icpc_file_name(std::string_view name);

}  // namespace harness::commands::exporting
