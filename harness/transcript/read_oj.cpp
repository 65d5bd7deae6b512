// What `oj test-reactive` prints. oj joins the two programs directly, so its output has the
// verdict and their stderr, and the conversation only if a program echoed it there with < and >.
#include <algorithm>
#include <array>
#include <string>

#include "text/words.hpp"
#include "transcript/readers.hpp"

namespace harness::inline transcript {
namespace {

constexpr std::string_view oj_banner = "[INFO] online-judge-tools ";

struct OjVerdictLine {
    std::string_view start;
    Reason reason;
};

// The short marks are those of older releases.
constexpr std::array<OjVerdictLine, 6> oj_verdict_lines{{
    {"[SUCCESS] AC", Reason::accepted},
    {"[FAILURE] WA: judge returns ", Reason::rejected},
    {"[FAILURE] RE: solution returns ", Reason::exit_code},
    {"[+] AC", Reason::accepted},
    {"[-] WA: judge returns ", Reason::rejected},
    {"[-] RE: solution returns ", Reason::exit_code},
}};

std::string without_colours(std::string_view text) {
    std::string plain;
    for (auto at = text.find("\x1b["); at != text.npos; at = text.find("\x1b[")) {
        const auto end = text.find_first_not_of("0123456789;", at + 2);
        const bool colour = end != text.npos && text[end] == 'm';
        plain += text.substr(0, colour ? at : at + 1);
        text.remove_prefix(colour ? end + 1 : at + 1);
    }
    return plain.append(text);
}

class OjReader : public LogReader {
public:
    explicit OjReader(LogFile file)
        : LogReader(std::move(file), LogFormat::oj),
          padded_(pads_direction_marks(file_.peek(log_sample_bytes))) {}

private:
    bool advance() override {
        const auto raw = file_.line();
        cut_short_ = !raw && !result_;
        if (!raw) return false;
        const std::string line = without_colours(without_line_end(*raw));
        if (line.starts_with(oj_banner)) {
            if (result_) file_.fail("a second game starts here", "keep one game in each file");
        } else if (!read_verdict(line) && !trimmed(line).empty() &&
                   !feed_marked_line(lines_, line, padded_)) {
            lines_.feed({.kind = EventKind::stderr_text, .data = line + "\n"});
        }
        return true;
    }

    // A failed solution's line comes first and stands; oj then adds what the judge said.
    bool read_verdict(std::string_view line) {
        const auto* const known = std::ranges::find_if(
            oj_verdict_lines,
            [&](const OjVerdictLine& kind) { return line.starts_with(kind.start); });
        if (known == oj_verdict_lines.end()) return false;
        const std::string words(trimmed(line.substr(line.find(' '))));
        if (!result_) {
            const bool signalled =
                known->reason == Reason::exit_code && words.find('-') != words.npos;
            result_ = {verdict_for(signalled ? Reason::signal : known->reason, "oj said " + words)};
        } else if (verdict_lines_ == 1 && result_->verdict.kind == VerdictKind::rte) {
            result_->verdict.message += ", and " + words;
        } else {
            file_.fail("a second game ends here", "keep one game in each file");
        }
        ++verdict_lines_;
        return true;
    }

    bool padded_;
    int verdict_lines_ = 0;
};

}  // namespace

bool is_oj_output(std::string_view start) {
    const std::string text = "\n" + without_colours(start);
    const auto starts_a_line = [&](std::string_view words) {
        return text.find("\n" + std::string(words)) != text.npos;
    };
    return starts_a_line(oj_banner) ||
           std::ranges::any_of(oj_verdict_lines, starts_a_line, &OjVerdictLine::start);
}

std::unique_ptr<Transcript> read_oj_output(LogFile file) {
    return std::make_unique<OjReader>(std::move(file));
}

}  // namespace harness::inline transcript
