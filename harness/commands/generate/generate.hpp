// `spar generate` and `spar keep`: the two commands that write tests into a problem's folder.
#pragma once

#include <filesystem>
#include <string>

#include "problem/problem.hpp"
#include "results/sink.hpp"
#include "session/settings.hpp"

namespace harness::commands::generate {

// Each gives a line that says what it did.

// Replaces or removes only files that it wrote, and that are unchanged since.
std::string write_described_tests(Problem problem, const Settings& settings, Sink& sink);

struct KeepRequest {
    std::filesystem::path input;  // empty: the last failure that `stress` saved here
    std::string name;             // empty: after the file
    std::string group;
};

std::string keep_test(Problem problem, KeepRequest request, const Settings& settings, Sink& sink);

}  // namespace harness::commands::generate
