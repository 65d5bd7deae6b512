// A stream that people read: its width, its colours, and program text made safe for it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "model/verdict.hpp"

namespace harness {

enum class Tone { plain, good, bad, caution, faint, strong, judge, solution };

class Console {
public:
    explicit Console(int fd);

    bool is_terminal() const { return terminal_; }
    std::size_t width() const { return width_; }  // 80 in a pipe
    // Unchanged in a pipe or under NO_COLOR.
    std::string paint(Tone tone, std::string_view text) const;
    std::string paint(VerdictKind kind) const;
    // Adds the newline. A closed or full stream is an Error.
    void line(std::string_view text = {});

private:
    int fd_;
    bool terminal_;
    bool colour_;
    std::size_t width_;
};

// Control characters and invalid UTF-8 become visible escapes, such as \x1b.
std::string printable(std::string_view bytes);

}  // namespace harness
