#include "report/terminal/answer_view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/words.hpp"

namespace harness::inline report {
namespace {

constexpr std::size_t lines_before_difference = 2;
constexpr std::size_t answer_rows = 5;
constexpr std::size_t lines_searched = 2000;
constexpr std::string_view difference_mark = "  <--";

std::size_t first_row_near(std::size_t line) {
    return line > lines_before_difference ? line - lines_before_difference : 1;
}

// In a line too long to show, the token that differs matters more than how the line starts.
std::string answer_cell(const Excerpt& text, std::size_t number, const std::string& token,
                        std::size_t columns) {
    const std::string* line = text.line(number);
    if (line == nullptr) {
        if (number != text.total() + 1) return "";
        return text.total() == 0 ? "(nothing)" : "(end)";
    }
    const std::string whole = printable(*line);
    if (token.empty() || columns_of(whole) <= columns) return cut_to(whole, columns);
    return cut_to("... " + printable(token) + " ...", columns);
}

}  // namespace

AnswerView::AnswerView(const std::optional<Mismatch>& mismatch)
    : mismatch_(mismatch), answer_(1, lines_searched), output_(1, lines_searched) {
    if (!mismatch) return;
    answer_ = {first_row_near(mismatch->answer_line), answer_rows};
    output_ = {first_row_near(mismatch->output_line), answer_rows};
}

void AnswerView::add(const Event& event) {
    if (event.kind == EventKind::test_answer) answer_.add(event.data);
    if (event.kind == EventKind::output && event.side == Side::solution) output_.add(event.data);
}

Mismatch AnswerView::first_difference() const {
    for (std::size_t number = 1; number <= lines_searched; ++number) {
        const std::string* expected = answer_.line(number);
        const std::string* received = output_.line(number);
        if (expected == nullptr && (received == nullptr || number == 1)) break;
        if (expected == nullptr || received == nullptr ||
            words_of(lowercase(*expected)) != words_of(lowercase(*received))) {
            return {number, number};
        }
    }
    return {1, 1};
}

void AnswerView::print(Console& console) const {
    const Mismatch at = mismatch_ ? *mismatch_ : first_difference();
    const bool answered = mismatch_ || answer_.total() > 0;
    const std::size_t room = console.width() - 12 - difference_mark.size();
    const std::size_t left = answered ? room / 2 : 0;
    const auto row = [&](std::string_view number, const std::string& expected,
                         const std::string& received) {
        const std::string text = console.paint(Tone::faint, fmt::format("{:>8}  ", number)) +
                                 (answered ? padded(expected, left + 2) : "") + received;
        console.line(text.substr(0, text.find_last_not_of(' ') + 1));
    };
    row("line", console.paint(Tone::faint, "expected"), console.paint(Tone::faint, "received"));
    // Blank lines can put the two at different line numbers.
    const std::size_t before = std::min(at.answer_line - first_row_near(at.answer_line),
                                        at.output_line - first_row_near(at.output_line));
    for (std::size_t i = 0; i < answer_rows; ++i) {
        const std::size_t answer_line = at.answer_line - before + i;
        const std::size_t output_line = at.output_line - before + i;
        const bool marked = mismatch_ && i == before;
        const bool both_ended = answer_line > answer_.total() && output_line > output_.total();
        if (both_ended && i > 0 && !marked) break;
        const std::string expected =
            answer_cell(answer_, answer_line, marked ? at.expected : "", left);
        const std::string received =
            answer_cell(output_, output_line, marked ? at.received : "", room - left);
        row(std::to_string(output_line), marked ? console.paint(Tone::good, expected) : expected,
            marked ? console.paint(Tone::bad, received + std::string(difference_mark)) : received);
    }
}

}  // namespace harness::inline report
