// One thing that happened in a game, as a transcript holds it.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace harness::inline model {

enum class Side : std::uint8_t { judge, solution };
constexpr auto names_of(Side) { return std::array{"judge", "solution"}; }

enum class EventKind : std::uint8_t {
    test_input,   // a piece of the test
    test_answer,  // a piece of its answer file
    output,       // bytes that `side` sent; for a static test, the solution's whole output
    eof,          // `side` closed its output
    stderr_text,  // bytes of `side`'s stderr
    note,         // one judge.note
    unflushed,    // bytes found stuck in `side`'s buffer, which the other side never saw
    ended,        // `side` ended; `data` says how, in words
    next_pass,    // the solution is started again
};

struct Event {
    EventKind kind = EventKind::output;
    Side side = Side::judge;
    std::uint16_t lane = 0;    // which solution process, where there are several
    std::int64_t time_us = 0;  // since the game began
    std::string_view data;     // any bytes; valid only during the call that gave it
};

}  // namespace harness::inline model
