// A problem with its own programs built: everything on the judge's side of a game.
#pragma once

#include <optional>
#include <vector>

#include "model/program.hpp"
#include "problem/problem.hpp"

namespace harness {

struct Panel {
    Problem problem;
    std::optional<Program> interactor;
    std::vector<Program> checkers;
    std::optional<Program> generator;
    std::vector<Program> validators;
    std::optional<Program> reference;
};

}  // namespace harness
