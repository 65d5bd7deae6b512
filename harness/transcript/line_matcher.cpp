#include "transcript/line_matcher.hpp"

#include <algorithm>
#include <utility>

#include "text/utf8.hpp"
#include "text/words.hpp"
#include "transcript/line_joiner.hpp"

namespace harness::inline transcript {
namespace {

constexpr std::size_t divergence_excerpt_bytes = 200;

std::string_view without_end_blanks(std::string_view line) {
    return line.substr(0, line.find_last_not_of(" \t\r\n") + 1);
}

std::string excerpt_from(std::string_view line, std::size_t start) {
    const std::string_view rest = line.substr(std::min(start, line.size()));
    return (start > 0 ? "..." : "") + std::string(utf8_prefix(rest, divergence_excerpt_bytes)) +
           (rest.size() > divergence_excerpt_bytes ? "..." : "");
}

// One side's output up to the end of the pass.
std::optional<std::string> next_speech(EventSource& events, Side side) {
    while (const auto event = events.next()) {
        if (event->kind == EventKind::next_pass) break;
        if (event->kind == EventKind::output && event->side == side) {
            return std::string(event->data);
        }
    }
    return std::nullopt;
}

}  // namespace

void LineMatcher::listen_to(Reader reader) {
    reader_ = std::move(reader);
    reader_ended_ = false;
    received_.clear();
    expected_.clear();
    line_start_ = scanned_ = half_checked_ = 0;
}

// The program's next line, or as much as has come once that is `enough` bytes.
std::string_view LineMatcher::await_line(std::size_t enough) {
    for (;;) {
        const std::string_view rest = std::string_view(received_).substr(line_start_);
        const std::size_t end = rest.find('\n', scanned_);
        if (end != std::string_view::npos) return rest.substr(0, end + 1);
        scanned_ = rest.size();
        if (rest.size() >= enough || reader_ended_) return rest;
        received_.erase(0, std::exchange(line_start_, 0));
        const auto more = reader_();
        reader_ended_ = !more;
        if (more) received_ += *more;
    }
}

bool LineMatcher::expect(std::string_view piece) {
    if (divergence_) return false;
    expected_ += piece;
    return !expected_.ends_with('\n') || match_line();
}

bool LineMatcher::match_line() {
    const std::string_view line = await_line(expected_.size() + longest_piece);
    const std::string_view wanted = without_end_blanks(expected_);
    if (line.empty() && !wanted.empty()) return diverge(wanted, std::nullopt);
    if (without_end_blanks(line) != wanted) return diverge(wanted, without_end_blanks(line));
    blanks_differed_ = blanks_differed_ || line != expected_;
    line_start_ += line.size();
    scanned_ = half_checked_ = 0;
    expected_.clear();
    ++lines_;
    return true;
}

bool LineMatcher::expect_half_line() {
    if (divergence_) return false;
    if (expected_.size() == half_checked_) return true;
    const std::string_view line = await_line(expected_.size());
    const std::string_view wanted = without_end_blanks(expected_);
    const std::size_t from = std::min({half_checked_, wanted.size(), line.size()});
    // "5 " must not pass for the start of "57".
    const bool word_goes_on = wanted.size() < expected_.size() && line.size() > wanted.size() &&
                              !trimmed(line.substr(wanted.size(), 1)).empty();
    if (!line.substr(from).starts_with(wanted.substr(from)) || word_goes_on) {
        return line.empty() ? diverge(wanted, std::nullopt)
                            : diverge(wanted, without_end_blanks(line));
    }
    half_checked_ = expected_.size();
    return true;
}

bool LineMatcher::expect_line_end() { return !divergence_ && (expected_.empty() || match_line()); }

bool LineMatcher::expect_silence() {
    if (!expect_line_end()) return false;
    for (std::size_t empty_lines = 0;; ++empty_lines) {
        const std::string_view line = await_line(longest_piece);
        if (line.empty()) return true;
        if (!without_end_blanks(line).empty()) {
            lines_ += empty_lines;
            return diverge(std::nullopt, without_end_blanks(line));
        }
        line_start_ += line.size();
        scanned_ = 0;
    }
}

bool LineMatcher::diverge(std::optional<std::string_view> expected,
                          std::optional<std::string_view> got) {
    const std::string_view a = expected.value_or("");
    const std::string_view b = got.value_or("");
    const auto alike = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    const std::size_t start =
        alike + 20 < divergence_excerpt_bytes ? 0 : utf8_prefix(a, alike - 20).size();
    divergence_ = {.side = side_, .line = lines_ + 1};
    if (expected) divergence_->expected = excerpt_from(a, start);
    if (got) divergence_->got = excerpt_from(b, start);
    return false;
}

void match_recording(LineMatcher& matcher, Side side, EventSource& log, EventSource& game,
                     bool more_allowed) {
    matcher.listen_to([&game, side] { return next_speech(game, side); });
    while (const auto piece = next_speech(log, side)) {
        if (!matcher.expect(*piece)) return;
    }
    if (more_allowed) {
        matcher.expect_half_line();
    } else {
        matcher.expect_silence();
    }
}

}  // namespace harness::inline transcript
