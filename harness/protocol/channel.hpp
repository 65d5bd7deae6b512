// The harness's end of the SDK's side channel: shared memory that carries steering in, and
// picks and notes out. It survives the program's crash, and costs no system call per pick.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "model/picks.hpp"
#include "model/ruling.hpp"

namespace harness::inline protocol {

// The program gets Channel::fd() as this descriptor, and this variable to say so.
inline constexpr int channel_descriptor = 3;
inline constexpr const char* channel_variable = "SPAR_CHANNEL=3";

struct ChannelReport {
    bool sdk = false;  // the program attached
    Picks picks;
    std::string drawn_test;              // the `hidden` values, as a test file would hold them
    std::optional<Ruling::Kind> ending;  // how the SDK ended the program, if it did
    std::string site;                    // the call that did
    // The solution's line that it had just read then, from 1; 0 at the end of the output.
    std::size_t line = 0;
};

class Channel {
public:
    Channel();
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;
    ~Channel();

    int fd() const;
    // Before each launch. With `draw_case`, `hidden` picks instead of reading the test.
    void reset(const Steering& steering, bool draw_case);
    // Gives the new notes that were made before the judge had sent more than `sent` bytes.
    // Free when there are none: the relay calls it for every chunk.
    void take_notes(std::uint64_t sent, const std::function<void(std::string_view)>& take);
    // How much the judge had sent when it made the next note not yet taken.
    std::optional<std::uint64_t> next_note_position();
    // The program has said that its drawn case broke an assumption.
    bool skipped() const;
    // Once the program has ended. What it wrote is checked, never trusted.
    ChannelReport report();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace harness::inline protocol
