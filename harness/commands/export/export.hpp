// `spar export`: a problem as an ICPC package, with the same verdicts under other judges.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "problem/problem.hpp"
#include "results/sink.hpp"
#include "session/settings.hpp"

namespace harness::commands::exporting {

struct ExportRequest {
    std::filesystem::path folder;  // empty: icpc/<the problem's short name>
    std::string version;           // 2025-09, 2023-07-draft or legacy
    std::optional<std::size_t> draws;
};

// The folder appears whole or not at all. Gives a line that says what is in it.
std::string export_icpc(Problem problem, const ExportRequest& request, const Settings& settings,
                        Sink& sink);

}  // namespace harness::commands::exporting
