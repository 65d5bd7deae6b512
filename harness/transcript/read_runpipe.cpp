// DOMjudge's runpipe log. A record is `[  1.234s/SIZE]>: ` with SIZE bytes and a newline.
// Its arrows are the reverse of ICPC's: `>` is the judge and `<` the solution. An EOF is
// `[  1.234s/0]]` from the judge or `[  1.234s/0][` from the solution, with no newline.
#include <algorithm>
#include <charconv>
#include <string>

#include "text/words.hpp"
#include "transcript/readers.hpp"

namespace harness::inline transcript {
namespace {

constexpr std::size_t longest_runpipe_head = 64;
constexpr std::uint32_t longest_runpipe_record = 1U << 20U;  // runpipe's own buffer
constexpr std::string_view truncation_mark = "[output display truncated after ";

struct RunpipeHead {
    Event event;
    std::uint32_t content_bytes = 0;
    std::size_t own_bytes = 0;
};

std::optional<RunpipeHead> parse_runpipe_head(std::string_view text) {
    std::string_view rest = text;
    const auto word = [&](std::string_view expected) {
        const bool there = rest.starts_with(expected);
        if (there) rest.remove_prefix(expected.size());
        return there;
    };
    const auto number = [&](std::uint32_t& value) {
        const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), value);
        rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
        return error == std::errc();
    };
    if (!word("[")) return std::nullopt;
    while (word(" ")) {
    }
    RunpipeHead head;
    std::uint32_t seconds = 0;
    std::uint32_t millis = 0;
    if (!(number(seconds) && word(".") && number(millis) && word("s/") &&
          number(head.content_bytes) && word("]"))) {
        return std::nullopt;
    }
    head.event.time_us = (std::int64_t{seconds} * 1000 + millis) * 1000;
    head.event.side = rest.starts_with('>') || rest.starts_with(']') ? Side::judge : Side::solution;
    if (word("]") || word("[")) {
        head.event.kind = EventKind::eof;
    } else if (!word(">: ") && !word("<: ")) {
        return std::nullopt;
    }
    head.own_bytes = text.size() - rest.size();
    return head;
}

// runpipe ends each record with a bare LF, so a log that has none was converted.
bool saved_with_crlf(std::string_view start) {
    for (std::size_t at = 1; at < start.size(); ++at) {
        if (start[at] == '\n' && start[at - 1] != '\r') return false;
    }
    return start.find('\n') != std::string_view::npos;
}

class RunpipeReader : public LogReader {
public:
    explicit RunpipeReader(LogFile file)
        : LogReader(std::move(file), LogFormat::runpipe),
          crlf_(saved_with_crlf(file_.peek(log_sample_bytes))) {}

private:
    bool advance() override {
        if (!unfed_.empty()) return feed_some();
        while (!file_.at_end() && trimmed(file_.peek(1)).empty()) file_.take(1);
        if (file_.at_end()) return false;
        const auto head = parse_runpipe_head(file_.peek(longest_runpipe_head));
        if (!head) return stop_at_bad_head();
        file_.take(head->own_bytes);
        event_ = head->event;
        if (event_.kind == EventKind::eof) {
            lines_.feed(event_);
        } else {
            read_content(head->content_bytes);
        }
        return true;
    }

    // A record may hold half a million lines, which need not all be in memory at once.
    bool feed_some() {
        event_.data = unfed_.substr(0, 4096);
        unfed_.remove_prefix(event_.data.size());
        lines_.feed(event_);
        return true;
    }

    bool stop_at_bad_head() {
        const std::string_view rest = trimmed(file_.take(2 * longest_runpipe_head));
        const std::string_view first = trimmed(rest.substr(0, rest.find(truncation_mark)));
        const bool half_a_head = first.find_first_not_of("[] .0123456789s/<>:") == first.npos;
        const std::string excerpt = quoted_excerpt(rest.substr(0, rest.find('\n')), 40);
        if (!half_a_head || !file_.at_end()) {
            file_.fail("expected a record such as `[  0.012s/4]>: `, but found " + excerpt,
                       "download the log again; each record counts its bytes, so edits break it");
        }
        cut_short_ = true;
        return false;
    }

    void read_content(std::size_t size) {
        if (size > longest_runpipe_record) {
            file_.fail("this record claims " + counted(size, "byte") + ", more than runpipe writes",
                       "download the log again");
        }
        // DOMjudge cuts a long log anywhere, and says so on a last line.
        const std::size_t reach = (crlf_ ? 2 : 1) * size + longest_runpipe_head;
        std::string_view ahead = file_.peek(reach);
        const std::size_t whole = ahead.size();
        if (const auto mark = ahead.rfind(truncation_mark); whole < reach && mark != ahead.npos) {
            ahead = without_line_end(ahead.substr(0, mark));
        }
        content_.clear();
        std::size_t used = 0;
        for (; used < ahead.size() && content_.size() < size; ++used) {
            if (!crlf_ || !ahead.substr(used).starts_with("\r\n")) content_ += ahead[used];
        }
        if (content_.size() < size) {
            cut_short_ = true;
            used = whole;
        } else if (!record_ends_at(ahead.substr(used))) {
            file_.fail("this record does not end after the " + counted(size, "byte") + " it claims",
                       "download the log again; each record counts its bytes, so edits break it");
        }
        file_.take(used);
        unfed_ = content_;
    }

    // A CR that was added to some lines only would pass for the record's last byte.
    bool record_ends_at(std::string_view after) const {
        if (content_.ends_with('\r') && (after.starts_with("\n\n") || after.starts_with("\n\r")))
            return false;
        return after.empty() || after.starts_with('\n') || after.starts_with('\r');
    }

    bool crlf_;
    Event event_;
    std::string content_;
    std::string_view unfed_;
};

}  // namespace

bool is_runpipe_log(std::string_view start) { return parse_runpipe_head(start).has_value(); }

std::unique_ptr<Transcript> read_runpipe_log(LogFile file) {
    return std::make_unique<RunpipeReader>(std::move(file));
}

}  // namespace harness::inline transcript
