// Everything on the judge's side of a game: the problem's programs, built, and their rules.
#pragma once

#include <filesystem>
#include <vector>

#include "model/program.hpp"
#include "problem/problem.hpp"

namespace harness::inline judge {

struct Panel : Judges<Program> {
    Calls calls;
    Limits limits;
    std::filesystem::path root;                 // judges may read it
    std::vector<std::filesystem::path> secret;  // folders with tests, which solutions may not
    bool judges_output = true;  // else a static game passes if the solution ends normally
};

}  // namespace harness::inline judge
