// ICPC's .interaction: `<` starts the judge's lines, `>` the solution's, and `---` a new pass.
#include <algorithm>
#include <string>

#include "text/words.hpp"
#include "transcript/readers.hpp"

namespace harness::inline transcript {
namespace {

bool has_direction_mark(std::string_view line) {
    return line.starts_with('<') || line.starts_with('>');
}

class InteractionReader : public LogReader {
public:
    explicit InteractionReader(LogFile file)
        : LogReader(std::move(file), LogFormat::interaction),
          padded_(pads_direction_marks(file_.peek(log_sample_bytes))) {}

private:
    bool advance() override {
        const auto line = file_.line();
        if (!line) return false;
        const std::string_view text = trimmed(*line);
        if (text == "---") {
            lines_.feed({.kind = EventKind::next_pass});
        } else if (!text.empty() && !feed_marked_line(lines_, without_line_end(*line), padded_)) {
            file_.fail(quoted_excerpt(without_line_end(*line), 40) + " starts with neither < nor >",
                       "start the judge's lines with < and the solution's with >");
        }
        return true;
    }

    bool padded_;
};

}  // namespace

bool pads_direction_marks(std::string_view start) {
    while (!start.empty()) {
        const std::string_view line = start.substr(0, start.find('\n'));
        if (has_direction_mark(line) && trimmed(line).size() > 1 && line[1] != ' ') return false;
        start.remove_prefix(std::min(start.size(), line.size() + 1));
    }
    return true;
}

bool feed_marked_line(LineJoiner& lines, std::string_view line, bool padded) {
    if (!has_direction_mark(line)) return false;
    const Side side = line.starts_with('<') ? Side::judge : Side::solution;
    line.remove_prefix(padded && line.substr(1).starts_with(' ') ? 2 : 1);
    lines.feed({.side = side, .data = std::string(line) + "\n"});
    return true;
}

std::unique_ptr<Transcript> read_interaction(LogFile file) {
    return std::make_unique<InteractionReader>(std::move(file));
}

}  // namespace harness::inline transcript
