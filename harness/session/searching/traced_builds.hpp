// The second build of the solution and the reference, which reports what they execute. It is made
// on a thread of its own while ordinary games go on.
#pragma once

#include <future>
#include <mutex>
#include <optional>

#include "results/search_summary.hpp"
#include "search/guide/guided.hpp"
#include "session/session.hpp"

namespace harness::inline session {

struct TracedPrograms {
    std::optional<Program> solution;  // none where the language or the build does not allow it
    std::optional<Program> reference;
};

bool is_traceable(const Program& program);

class TracedBuilds {
public:
    // On a thread that is not pinned to a core, as the compilers would be too.
    explicit TracedBuilds(const Session& session);
    TracedBuilds(const TracedBuilds&) = delete;
    TracedBuilds& operator=(const TracedBuilds&) = delete;
    ~TracedBuilds() { decide(false); }

    // For a search of cases from `source`. It starts the build when it wants it.
    Guidance guidance(CaseSource source, std::optional<Measure> maximize);
    const TracedPrograms& wait() const { return programs_.get(); }

private:
    Literals literals() const;
    void decide(bool wanted);
    TracedPrograms build() const;

    const Session& session_;
    std::once_flag decided_;
    std::promise<bool> wanted_;
    std::shared_future<TracedPrograms> programs_;
};

}  // namespace harness::inline session
