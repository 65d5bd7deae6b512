// Counts a conversation's turns and think times. A turn is what the solution says in one go,
// with the judge's reply; the judge's opening is turn 0.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "model/event.hpp"

namespace harness::inline transcript {

class TurnCounter {
public:
    // If the event starts a side's speech: how long it came after the other side's last word.
    std::optional<std::int64_t> see(const Event& event) {
        if (event.kind == EventKind::next_pass) {
            speaker_.reset();
            last_word_us_ = event.time_us;
        }
        if (event.kind != EventKind::output) return std::nullopt;
        const std::int64_t think_us = event.time_us - last_word_us_;
        last_word_us_ = event.time_us;
        if (speaker_ == event.side) return std::nullopt;
        speaker_ = event.side;
        if (event.side == Side::solution) ++turn_;
        return think_us;
    }

    std::size_t turn() const { return turn_; }

private:
    std::optional<Side> speaker_;
    std::int64_t last_word_us_ = 0;
    std::size_t turn_ = 0;
};

}  // namespace harness::inline transcript
