// A person's side of a game: what they type, and what they see.
#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "match/script.hpp"
#include "model/event.hpp"
#include "report/console.hpp"
#include "transcript/line_joiner.hpp"

namespace harness::commands::replay {

class Keyboard {
public:
    Keyboard(Side side, int screen_fd);

    // The script for each pass. Lines are sent only when the other side waits for one, so input
    // from a pipe makes the same conversation as typing would.
    Ruling play(Wire& wire);
    // For Game::watch. The judge's notes and stderr would give its secrets away, and are not shown.
    void watch(const Event& chunk);
    void show_unfinished_lines();
    void leave_prompt();
    // As the judge, once the solution has ended: the ruling that is still owed, if any.
    std::optional<Ruling> ask_for_ruling();

private:
    std::optional<std::string> take_line();
    void read_keys();
    void prompt();
    void show_ready_lines();
    std::optional<Ruling> ruling_in(const std::string& line);

    Side side_;
    int screen_fd_;
    Console screen_;
    bool typed_;  // by a person at a terminal, which echoes it
    std::mutex mutex_;
    LineJoiner heard_;
    bool prompting_ = false;
    std::string keys_;
    std::size_t keys_taken_ = 0;
    bool keys_ended_ = false;
    bool ruled_ = false;
};

}  // namespace harness::commands::replay
