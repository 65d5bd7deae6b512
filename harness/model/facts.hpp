// What happened in a match, with no opinion on whose fault it was.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "model/event.hpp"
#include "model/outcome.hpp"
#include "model/ruling.hpp"

namespace harness::inline model {

enum class Stall { none, deadlock, wall_clock };

// Whether the judge, blocked on its input, was given EOF; and if so, why.
enum class JudgeEof { never, after_clean_end, after_failure };

// How the match went, as its state machine saw it.
struct Course {
    JudgeEof judge_eof = JudgeEof::never;
    Stall stall = Stall::none;
    bool probed = false;  // both sides were ended, to see what their buffers held
    bool over_output = false;
    bool maybe_waiting_for_input = false;  // when the wall clock ran out
    bool judge_over_wall = false;
    bool judge_over_output = false;
    bool still_talking = false;  // the solution was keeping the judge busy when the judge ended

    bool operator==(const Course&) const = default;
};

struct LastWords {
    std::string last_line;  // the last that it sent, with its newline if it had one
    std::string stuck;      // what a probe found in its buffer
    std::string stderr_text;
    std::uint64_t stderr_bytes = 0;
};

struct Facts {
    Course course;
    Outcome solution;
    Ruling ruling;
    LastWords solution_words;
    LastWords judge_words;
    std::optional<Side> last_speaker;
    std::size_t queries = 0;
    std::uint64_t bytes = 0;  // that both sides sent
};

}  // namespace harness::inline model
