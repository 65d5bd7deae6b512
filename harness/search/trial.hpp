// What a search asks for and what it learns. A game is any callable from one to the other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "model/picks.hpp"
#include "model/start.hpp"
#include "search/feedback.hpp"
#include "search/findings.hpp"
#include "search/measure.hpp"

namespace harness::inline judge {
struct PlayedGame;
}

namespace harness::inline search {

// Whether a static game waits for the reference, which is often a brute force.
enum class Answer : std::uint8_t {
    required,
    optional,  // if it is slow, the solution's output goes unchecked
    none,
};

// Only the ordinary ones can fail a game: one that the traced builds fail is played again.
enum class Builds : std::uint8_t { ordinary, traced };

// What to fill in of a trial that passes, beyond its picks and costs.
enum class Detail : std::uint8_t { none, utterances, whole_input, evidence };

struct Move {
    Steering steering;
    std::uint32_t seed = 1;                   // a generator's argument
    std::shared_ptr<const std::string> text;  // the case, in place of the generator's
    bool edited = false;  // the generator did not make `text`, so skip it if it is invalid
    std::size_t most_bytes = SIZE_MAX;  // a longer case is skipped
    std::string name;                   // empty when the game is not one that counts
    Start start = Start::warm;
    bool provisional = false;  // the caller will play a warm failure again, cold
    Builds builds = Builds::ordinary;
    Answer answer = Answer::required;
    Detail detail = Detail::none;
    double time_factor = 1;  // on the time limits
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
    std::string input;  // whole with evidence; else its start is enough
    std::uint64_t input_bytes = 0;
    PerMeasure<std::uint64_t> cost;
    PerMeasure<bool> measured{{true, true, true, false}};
    bool unanswered = false;  // the output went unchecked
    Feedback feedback;
    std::vector<Utterance> utterances;
    std::vector<Unwalked> unwalked;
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
using OnEveryWorker = std::function<void(const std::function<void(const Play&)>&)>;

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
