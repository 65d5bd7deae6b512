// What a search asks for and what it learns. A game is any callable from one to the other.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "model/picks.hpp"
#include "model/start.hpp"

namespace harness::inline judge {
struct PlayedGame;
}

namespace harness::inline search {

enum class Measure : std::uint8_t { queries, time, memory };
inline constexpr std::array all_measures{Measure::queries, Measure::time, Measure::memory};

template <typename T>
struct PerMeasure {
    std::array<T, all_measures.size()> items{};

    T& operator[](Measure measure) { return items.at(static_cast<std::size_t>(measure)); }
    const T& operator[](Measure measure) const {
        return items.at(static_cast<std::size_t>(measure));
    }
};

struct Move {
    Steering steering;
    std::uint32_t seed = 1;                   // a generator's argument
    std::shared_ptr<const std::string> text;  // the case, in place of the generator's
    std::size_t most_bytes = SIZE_MAX;        // a longer case is skipped
    std::string name;                         // empty when the game is not one that counts
    bool edited = false;  // the generator did not make `text`, so skip it if it is invalid
    Start start = Start::warm;
    bool traced = false;  // fill Trial::trace
    bool keep = false;    // fill Trial::evidence even on a pass
    bool margin = false;  // running out of time counts only well past the limit
};

// Hashes of one line that the solution sent, and of all that it had been told by then.
struct Utterance {
    std::uint64_t heard = 0;
    std::uint64_t said = 0;
};

struct Trial {
    enum class Kind : std::uint8_t { passed, failed, skipped };

    Kind kind = Kind::passed;
    std::string identity;  // equal for the same failure
    bool timed_out = false;
    bool opaque = false;  // the case is a text that no picks stand behind
    Picks picks;
    std::string input;               // whole with evidence; else its start is enough
    PerMeasure<std::uint64_t> cost;  // lines, microseconds, KiB
    std::vector<Utterance> trace;
    std::shared_ptr<const PlayedGame> evidence;  // for the caller; a search only carries it

    bool failed() const { return kind == Kind::failed; }
    bool skipped() const { return kind == Kind::skipped; }
};

struct Playout {
    Move move;
    Trial trial;
};

// May throw Interrupted; a search then returns what it has.
using Play = std::function<Trial(const Move&)>;
// Runs a job on every worker at once, giving each its own Play, and waits for all.
using Crew = std::function<void(const std::function<void(const Play&)>&)>;

// The move that plays a playout again, with nothing left to chance.
Move repeat_of(const Playout& playout);

// Ranges may span all of int64, so distances are unsigned.
inline std::uint64_t distance_up(std::int64_t from, std::int64_t to) {
    return static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from);
}
inline std::uint64_t offset_of(const Pick& pick) { return distance_up(pick.lo, pick.value); }
inline std::int64_t raised(std::int64_t value, std::uint64_t by) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(value) + by);
}
inline std::int64_t lowered(std::int64_t value, std::uint64_t by) { return raised(value, -by); }

// Shortlex on the case, then on the replies.
bool is_smaller(const Picks& a, const Picks& b);
bool is_smaller(const Trial& a, const Trial& b);

}  // namespace harness::inline search
