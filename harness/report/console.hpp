// A stream that people read: its width, its colours, and program text made safe for it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "model/diagnostic.hpp"
#include "model/verdict.hpp"
#include "text/printable.hpp"

namespace harness::inline report {

enum class Tone { plain, good, bad, caution, faint, strong, judge, solution };

// Nobody can be told anything more on this stream.
class StreamError : public Error {
public:
    using Error::Error;
};

class Console {
public:
    explicit Console(int fd);

    bool is_terminal() const { return terminal_; }
    std::size_t width() const { return width_; }  // 80 in a pipe
    // Unchanged in a pipe or under NO_COLOR.
    std::string paint(Tone tone, std::string_view text) const;
    std::string paint(VerdictKind kind) const;
    // Adds the newline. A closed or full stream is a StreamError.
    void line(std::string_view text = {});
    // A blank line, unless this console has just printed one, or nothing yet.
    void gap();
    // `text` made printable and wrapped at blanks. `label` starts the first line, and the rest
    // are indented to match; it may be painted.
    void paragraph(std::string_view label, std::string_view text, Tone tone = Tone::plain);
    // Another program's words, a line for a line. Past `most` lines, the middle is left out.
    void quote(std::string_view text, std::size_t most);
    // Where there is colour, a line that the next one on any console replaces. Empty: wipes it.
    void progress(std::string_view text);
    void write(std::string_view bytes) const;  // as they are

private:
    int fd_;
    bool terminal_;
    bool colour_;
    std::size_t width_;
    bool after_text_ = false;
};

// Stack traces and compilers indent with tabs.
std::string without_tabs(std::string_view line);

Tone tone_of(VerdictKind kind);

// "file:3: message".
std::string located_message(const Diagnostic& diagnostic);

// "error: file:3: message", then another program's words and the remedy.
void print_diagnostic(Console& console, Tone tone, std::string_view level,
                      const Diagnostic& diagnostic);

}  // namespace harness::inline report
