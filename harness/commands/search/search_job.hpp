// What `stress` and `explore` share: built programs, workers, and the way from a failure to its
// report.
#pragma once

#include <optional>
#include <string>

#include "commands/search/case_source.hpp"
#include "commands/search/move_player.hpp"
#include "commands/search/search.hpp"
#include "session/session.hpp"

namespace harness::commands::search {

class SearchJob {
public:
    // With `drawing`, the problem's generator may be needed.
    SearchJob(std::string command, Problem problem, bool drawing, const SearchRequest& request,
              const Settings& settings, Sink& sink);

    const Session& session() const { return session_; }
    const Panel& panel() const { return session_.panel; }
    SearchSummary& summary() { return summary_; }
    // If not, the report is ready.
    bool compiled() const { return session_.entrants.front().build.program.has_value(); }

    SourceProbe probe();
    // Before any of the calls below.
    void play_from(CaseSource source);
    Crew crew();
    void alone(const std::function<void(const Play&)>& work);
    Budget budget() const;

    // Confirms, shrinks and saves it. `walked_bound` is as in ReducePlan.
    void fail(Playout found, SearchFailure failure, std::optional<std::uint64_t> walked_bound);
    void fail_without_a_game(Run run, SearchFailure failure = {});
    // Saves the game's transcript under `kind` and its short name.
    Run record(const Trial& trial, const std::string& kind) const;
    Report finish();

private:
    const Program& solution() const { return session_.entrants.front().build.program.value(); }
    std::string command_to_search() const;
    void prepare_tests_once();
    ReducePlan reduce_plan(std::string& size) const;
    bool fall_back_to_text(Playout& found);
    void warn_of_repeated_tests();
    void check_drawn_case(Reduction& reduction);

    const SearchRequest& request_;
    Selection selection_;
    Session session_;
    Workers workers_;
    bool tests_prepared_ = false;
    std::optional<MovePlayer> player_;
    Report report_;
    SearchSummary summary_;
};

}  // namespace harness::commands::search
