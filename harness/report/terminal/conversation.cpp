#include "report/terminal/conversation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "text/utf8.hpp"
#include "text/words.hpp"

namespace harness::inline report {
namespace {

constexpr std::size_t turn_columns = 8;
constexpr std::size_t think_columns = 10;
constexpr std::size_t judge_columns = 20;

std::string conversation_text(const Event& event, std::string text) {
    switch (event.kind) {
        case EventKind::output:
            return (event.side == Side::judge ? "< " : "> ") + text;
        case EventKind::test_input:
            return "test: " + text;
        case EventKind::test_answer:
            return "answer: " + text;
        case EventKind::note:
            return "note: " + text;
        case EventKind::stderr_text:
            return "stderr: " + text;
        case EventKind::unflushed:
            return "never flushed: " + text;
        case EventKind::eof:
            return "(closed its output)";
        case EventKind::ended:
            return "(" + text + ")";
        case EventKind::next_pass:
            return "--- next pass: the solution starts again ---";
    }
    return text;
}

Tone conversation_tone(const Event& event) {
    if (event.kind == EventKind::unflushed) return Tone::caution;
    if (event.kind != EventKind::output) return Tone::faint;
    return event.side == Side::judge ? Tone::judge : Tone::solution;
}

// "0.09 ms", "120 ms", "3.40 s".
std::string think_time_text(std::int64_t microseconds) {
    const auto us = static_cast<double>(microseconds);
    if (us < 9995) return fmt::format("{:.2f} ms", us / 1e3);
    if (us < 999500) return fmt::format("{:.0f} ms", us / 1e3);
    return fmt::format("{:.{}f} s", us / 1e6, us < 1e8 ? 2 : 0);
}

}  // namespace

RowMark mark_on(const Explanation& explanation, std::size_t event) {
    const std::optional<MarkedLine>& mark = explanation.mark;
    return mark && mark->event == event ? RowMark{mark->label, mark->blamed} : RowMark{};
}

ConversationPrinter::ConversationPrinter(Console& console, ConversationStyle style)
    : console_(console), style_(std::move(style)) {}

bool ConversationPrinter::shows(EventKind kind) const {
    if (is_test_file(kind)) return style_.tests;
    if (kind == EventKind::stderr_text) return style_.stderr_text;
    return style_.endings || (kind != EventKind::eof && kind != EventKind::ended);
}

std::size_t ConversationPrinter::indent(Side side) const {
    return turn_columns + (style_.times ? think_columns : 0) +
           (side == Side::judge ? 0 : judge_columns);
}

void ConversationPrinter::add(const Event& event, RowMark mark) {
    const auto think_us = turns_.see(event);
    if (!shows(event.kind)) return;
    Event clipped = event;
    if (clipped.data.ends_with('\n')) clipped.data.remove_suffix(1);
    const std::string_view whole = clipped.data;
    const bool continues = cut_row_ && same_stream(cut_row_->event.head, event);
    if (continues && cut_row_->bytes_left_out > 0) {
        cut_row_->bytes_left_out += whole.size();
        if (!mark.label.empty()) cut_row_->mark = mark;
        if (!is_cut_for_length(event)) place_cut_row();
        return;
    }
    place_cut_row();
    std::size_t most = style_.longest_line;
    if (most == 0) {
        most = std::max(console_.width(), indent(event.side) + 30) - indent(event.side) - 2;
        if (event.kind == EventKind::ended) most = whole.size();
        if (whole.size() > most) most -= std::string_view("... (+1,000 bytes)").size();
    }
    clipped.data = utf8_prefix(whole, most);
    Row row{HeldEvent(clipped), whole.size() - clipped.data.size(), turns_.turn(), think_us, mark};
    if (continues) row.event.bytes.insert(0, "(continued) ");
    if (is_cut_for_length(event)) {
        cut_row_ = std::move(row);
    } else {
        place(std::move(row));
    }
}

void ConversationPrinter::place_cut_row() {
    if (cut_row_) place(*std::exchange(cut_row_, std::nullopt));
}

void ConversationPrinter::place(Row row) {
    if (printed_ < style_.head) return print(row);
    if (!row.mark.label.empty()) {
        for (Row& earlier : tail_) earlier.mark = {};
    }
    tail_.push_back(std::move(row));
    // One row more than asked is better than a row that says one is hidden.
    for (; tail_.size() > style_.tail + (folded_ == 0 ? 1 : 0); tail_.pop_front()) {
        if (tail_.front().mark.label.empty()) {
            ++folded_;
        } else {
            print_fold();
            print(tail_.front());
        }
    }
}

void ConversationPrinter::print_fold() {
    if (folded_ == 0) return;
    const std::string what =
        counted(std::exchange(folded_, 0), printed_ == 0 ? "earlier line" : "line");
    const std::string hint = style_.fold_hint.empty() ? "" : "; " + style_.fold_hint;
    print_heading_once();
    console_.line(std::string(indent(Side::judge), ' ') +
                  console_.paint(Tone::faint, "... " + what + " folded" + hint + " ..."));
}

void ConversationPrinter::finish() {
    place_cut_row();
    print_fold();
    for (const Row& row : tail_) print(row);
    tail_.clear();
}

void ConversationPrinter::print_heading_once() {
    if (std::exchange(headed_, true)) return;
    console_.line(console_.paint(
        Tone::faint, fmt::format("{:>{}}  {}{:<{}}solution", "turn", turn_columns - 2,
                                 style_.times ? "   think  " : "", "judge", judge_columns)));
}

std::string ConversationPrinter::margin(const Row& row) {
    const bool new_turn = std::exchange(turn_printed_, row.turn) != row.turn;
    std::string text =
        fmt::format("{:>{}}  ", new_turn ? std::to_string(row.turn) : "", turn_columns - 2);
    if (style_.times) {
        text += fmt::format("{:>{}}  ", row.think_us ? think_time_text(*row.think_us) : "",
                            think_columns - 2);
    }
    if (row.event.head.side == Side::solution) text.append(judge_columns, ' ');
    return console_.paint(Tone::faint, text);
}

void ConversationPrinter::print(const Row& row) {
    print_heading_once();
    ++printed_;
    const Event event = row.event.view();
    const std::string lane = event.lane == 0 ? "" : fmt::format("[{}] ", event.lane);
    const bool marked = !row.mark.label.empty();
    const Tone mark_tone = row.mark.blames ? Tone::bad : Tone::caution;
    std::string line =
        margin(row) + console_.paint(marked ? mark_tone : conversation_tone(event),
                                     conversation_text(event, lane + printable(event.data)));
    if (row.bytes_left_out > 0) {
        line += console_.paint(Tone::faint, "... (+" + counted(row.bytes_left_out, "byte") + ")");
    }
    if (marked) line += console_.paint(mark_tone, fmt::format("  <-- {}", row.mark.label));
    console_.line(line);
}

void print_conversation(Console& console, EventSource& events, const ConversationStyle& style) {
    ConversationPrinter printer(console, style);
    while (const auto event = events.next()) printer.add(*event);
    printer.finish();
}

}  // namespace harness::inline report
