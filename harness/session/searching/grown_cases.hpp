// Cases for a problem with no generator: edits of its own small tests, which its validators vet.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "search/guide/guided.hpp"
#include "search/text/case_editor.hpp"
#include "session/session.hpp"

namespace harness::inline session {

// The text of a program that is a file or a folder. Headers are left out: they are libraries.
std::string own_sources_of(const std::filesystem::path& program);

// The session's tests must have been prepared.
bool can_grow_cases(const Session& session);

// CMS and TPS tasks name their validators subtask by subtask. This puts those of the last test on
// the panel, so that they vet new cases.
void adopt_subtask_validators(Session& session);

class GrownCases {
public:
    explicit GrownCases(const Session& session);

    // Each size gets about as much work as the next, so most are tiny.
    std::string fresh(std::uint64_t seed) const;
    void guide(Guidance& guidance) const;

private:
    GrownCases(const Session& session, const std::vector<std::int64_t>& constants);

    CaseEditor editor_;
    std::uint64_t most_size_;
};

// With no files, and the arguments of the last test, whose group usually has the widest bounds.
TestCase new_test_frame(const Session& session);

}  // namespace harness::inline session
