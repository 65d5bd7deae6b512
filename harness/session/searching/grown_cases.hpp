// Cases for a problem with no generator: edits of its own small tests, which its validators vet.
#pragma once

#include <cstdint>
#include <string>

#include "search/guide/guided.hpp"
#include "search/text/case_editor.hpp"
#include "session/session.hpp"

namespace harness::inline session {

// The session's tests must have been prepared.
bool can_grow_cases(const Session& session);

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
