// Tells whether two shards did the same job.
#pragma once

#include <string>

#include "results/report.hpp"
#include "session/session.hpp"

namespace harness::inline session {

// Of programs, tests and limits; equal on every machine. Empty if no report will show it.
std::string fingerprint_of(const Session& session);

ReportHeader header_of(std::string command, const Session& session, const Selection& selection);

}  // namespace harness::inline session
