// Writes down one game: its events for the transcript, and the last words that a verdict quotes.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <string_view>

#include "model/facts.hpp"
#include "protocol/channel.hpp"
#include "text/clipped_text.hpp"
#include "transcript/recording.hpp"

namespace harness::inline match {

class Scribe {
public:
    Scribe(Recording& recording, std::function<void(const Event&)> watch);

    // Before each pass. The judge's notes come from `channel`, if there is one.
    void begin_match(Channel* channel);
    void output(Side side, std::size_t lane, std::string_view bytes);
    void stuck(Side side, std::size_t lane, std::string_view bytes);
    void errors(Side side, std::string_view bytes);
    void ended(Side side, std::size_t lane, const Outcome& outcome);
    void add(EventKind kind, Side side, std::string_view data = {}, std::size_t lane = 0);

    std::string stderr_of(Side side) const;
    // Fills in each side's words, who spoke last, and the count of queries.
    void report(Facts& facts) const;

private:
    struct Speaker {
        LastWords words;
        ClippedText errors;
        bool tail_recorded = false;
    };
    Speaker& speaker(Side side) { return speakers_.at(static_cast<std::size_t>(side)); }
    const Speaker& speaker(Side side) const { return speakers_.at(static_cast<std::size_t>(side)); }
    void add_notes(std::uint64_t sent);
    void add_judge_output(std::size_t lane, std::string_view bytes);

    Recording& recording_;
    std::function<void(const Event&)> watch_;
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();

    Channel* channel_ = nullptr;
    std::array<Speaker, 2> speakers_;
    std::optional<Side> last_speaker_;
    std::uint64_t judge_sent_ = 0;
    std::size_t solution_lines_ = 0;
};

}  // namespace harness::inline match
