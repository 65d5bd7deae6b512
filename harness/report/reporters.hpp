// Joins the terminal and the report files into the one sink that commands are given.
#pragma once

#include <memory>
#include <string>

#include "results/sink.hpp"

namespace harness::inline report {

struct ReportTargets {
    // Paths; empty for none. With "-" the JSON has stdout, and people read stderr.
    std::string json;
    std::string junit;
    std::string html;
    bool list_runs = false;
};

// Throws Error at once for a file that could not be written at the end.
std::unique_ptr<Sink> open_reporters(const ReportTargets& targets);

}  // namespace harness::inline report
