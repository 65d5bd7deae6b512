// Walks a judge's picks, depth first, in search of the game in a log. Each game stops at its
// first wrong line, so only the picks that led there are varied. Numbers that the log mentions
// are tried first, which finds a pick from 1..10^9 when the judge or the solution says it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "model/picks.hpp"

namespace harness {

std::vector<std::int64_t> integers_in(std::string_view text);

class PickGuesser {
public:
    // A pick with more than `widest` values takes only those that the log mentions.
    PickGuesser(std::vector<std::int64_t> mentioned, std::uint64_t widest);

    const Steering& steering() const { return steering_; }
    // Takes what was picked under steering(), and the line that should have come. False when
    // nothing is left to try.
    bool advance(const Picks& picked, std::string_view wanted_line);
    bool skipped_values() const { return skipped_values_; }

private:
    using Hints = std::shared_ptr<const std::vector<std::int64_t>>;
    struct Choice {
        Pick pick;
        bool in_case = false;
        Hints hints;
        std::uint64_t tried = 0;  // through the hints, then through the range
    };

    Hints hints_for(std::string_view wanted_line) const;
    std::vector<std::int64_t>& values(bool in_case);
    bool step(Choice& choice);

    std::vector<std::int64_t> mentioned_;
    std::uint64_t widest_;
    std::vector<Choice> choices_;
    Steering steering_;
    bool skipped_values_ = false;
};

}  // namespace harness
