// From -p and the problem flags to a Problem. Loading runs nothing.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "problem/problem.hpp"

namespace harness::inline problem {

struct ProblemRequest {
    std::string package;  // -p; empty: the flags, else the current folder
    // By the flag's name, which is also its key in spar.yaml: {"time-limit", "1.5"}.
    std::map<std::string, std::string> flags;
    std::vector<std::filesystem::path> solutions;   // never taken for one of the problem's programs
    std::function<void(const std::string&)> found;  // told what was found by convention
    bool wants_generator = true;  // false: do not look for one, so that two are no ambiguity
};

// A problem may have no tests; each command decides whether it needs some.
Problem load_problem(const ProblemRequest& request);

std::vector<std::string> bundled_problem_names();

// What -p would take for each problem at `place`: itself, or those of a contest folder.
std::vector<std::string> problems_in(const std::string& place);

void apply_flags(Problem& problem, const ProblemRequest& request);

}  // namespace harness::inline problem
