// A problem's tests as an ICPC package needs them: in files, named in order, each with an answer.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "session/session.hpp"

namespace harness::commands::exporting {

struct ExportedTests {
    std::size_t count = 0;
    std::size_t drawn = 0;
    bool scored = false;  // the judge gives scores
};

// Fills data/sample and data/secret, and plays the session's one entrant, an accepted solution, on
// every test. `draws` more tests are drawn; by default 20 if there is no secret one.
ExportedTests export_tests(const Session& session, const std::filesystem::path& data,
                           std::optional<std::size_t> draws, std::uint64_t seed);

}  // namespace harness::commands::exporting
