// A stream that people read: its width, its colours, and program text made safe for it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "model/diagnostic.hpp"
#include "model/verdict.hpp"
#include "report/printable.hpp"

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
    // `text` made printable and wrapped at blanks. `label` starts the first line, and the rest
    // are indented to match; it may be painted.
    void paragraph(std::string_view label, std::string_view text, Tone tone = Tone::plain);

private:
    int fd_;
    bool terminal_;
    bool colour_;
    std::size_t width_;
};

// "error: file:3: message", then another program's words and the remedy.
void print_diagnostic(Console& console, Tone tone, std::string_view level,
                      const Diagnostic& diagnostic);

}  // namespace harness
