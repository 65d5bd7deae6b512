#include "commands/replay/keyboard.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "os/fd.hpp"
#include "os/interrupt.hpp"
#include "text/encoding.hpp"
#include "text/words.hpp"
#include "transcript/log_file.hpp"

namespace harness::commands::replay {
namespace {

constexpr std::string_view own_label = "     you> ";

std::string_view speaker_label(const Event& event) {
    if (event.kind == EventKind::stderr_text) return "  stderr: ";
    return event.side == Side::judge ? "   judge> " : "solution> ";
}

}  // namespace

Keyboard::Keyboard(Side side, int screen_fd)
    : side_(side),
      screen_fd_(screen_fd),
      screen_(screen_fd),
      typed_(isatty(STDIN_FILENO) != 0 && screen_.is_terminal()) {}

Ruling Keyboard::play(Wire& wire) {
    for (;;) {
        if (wire.wait_until_awaited()) {
            std::optional<std::string> line = take_line();
            while (!line && !keys_ended_) {
                prompt();
                if (!wire.wait_for(STDIN_FILENO)) break;
                read_keys();
                line = take_line();
            }
            if (line) {
                if (auto ruling = ruling_in(*line)) return *ruling;
                wire.write(*line + "\n");
                continue;
            }
            if (keys_ended_) return {};
        }
        if (!wire.read_some()) return {};
    }
}

std::optional<std::string> Keyboard::take_line() {
    const std::string_view rest = std::string_view(keys_).substr(keys_taken_);
    const std::size_t end = rest.find('\n');
    if (rest.empty() || (end == rest.npos && !keys_ended_)) return std::nullopt;
    const std::string_view line = rest.substr(0, end == rest.npos ? end : end + 1);
    keys_taken_ += line.size();
    return std::string(without_line_end(line));
}

void Keyboard::read_keys() {
    std::array<char, 65536> chunk;
    const std::size_t got = read_some(STDIN_FILENO, chunk, "standard input");
    const bool first = keys_.empty();
    keys_.erase(0, std::exchange(keys_taken_, 0)).append(chunk.data(), got);
    if (first) keys_taken_ = bom_size(keys_);
    if (keys_.size() > longest_log_line) {
        throw Error("a line of standard input is longer than 64 MiB", "give lines of text");
    }
    keys_ended_ = got == 0;
    const std::lock_guard lock(mutex_);
    if (std::exchange(prompting_, false) && keys_ended_) screen_.line();
}

std::optional<Ruling> Keyboard::ruling_in(const std::string& line) {
    const std::vector<std::string> words = words_of(line);
    if (side_ != Side::judge || words.empty() || (words[0] != "/accept" && words[0] != "/reject")) {
        return std::nullopt;
    }
    ruled_ = true;
    const std::string why(trimmed(trimmed(line).substr(words[0].size())));
    if (words[0] == "/accept") return Ruling{.message = why};
    return Ruling{.kind = Ruling::Kind::rejected,
                  .message = why.empty() ? "rejected by hand" : why};
}

std::optional<Ruling> Keyboard::ask_for_ruling() {
    if (ruled_ || side_ != Side::judge) return std::nullopt;
    if (typed_ && !keys_ended_) screen_.line("The solution has ended. /accept, or /reject WHY?");
    for (;;) {
        while (const auto line = take_line()) {
            if (auto ruling = ruling_in(*line)) return ruling;
        }
        if (keys_ended_) return std::nullopt;
        prompt();
        std::array<pollfd, 2> waits{{{STDIN_FILENO, POLLIN}, {interrupt_fd(), POLLIN}}};
        poll(waits.data(), waits.size(), -1);
        if (interrupted()) return std::nullopt;
        if (waits[0].revents != 0) read_keys();
    }
}

void Keyboard::prompt() {
    show_unfinished_lines();
    const std::lock_guard lock(mutex_);
    if (typed_ && !std::exchange(prompting_, true)) {
        write_all(screen_fd_, screen_.paint(Tone::strong, own_label), "to the terminal");
    }
}

void Keyboard::leave_prompt() {
    const std::lock_guard lock(mutex_);
    if (std::exchange(prompting_, false)) screen_.line();
}

void Keyboard::watch(const Event& chunk) {
    const std::lock_guard lock(mutex_);
    heard_.feed(chunk);
    show_ready_lines();
}

void Keyboard::show_unfinished_lines() {
    const std::lock_guard lock(mutex_);
    heard_.finish();
    show_ready_lines();
}

void Keyboard::show_ready_lines() {
    while (const auto line = heard_.next()) {
        const bool own = line->side == side_;
        const bool shown = line->kind == EventKind::output ? !own || !typed_
                                                           : line->kind == EventKind::stderr_text &&
                                                                 line->side == Side::solution;
        if (!shown && line->kind != EventKind::next_pass) continue;
        if (std::exchange(prompting_, false)) screen_.line();
        const Tone tone = line->side == Side::judge ? Tone::judge : Tone::solution;
        screen_.line(shown ? screen_.paint(tone, own ? own_label : speaker_label(*line)) +
                                 printable(without_line_end(line->data))
                           : "--- next pass ---");
    }
}

}  // namespace harness::commands::replay
