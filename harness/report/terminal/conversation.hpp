// A game as a two-sided conversation on a terminal. It streams: only the tail is held.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "explain/explanation.hpp"
#include "report/console.hpp"
#include "transcript/line_joiner.hpp"
#include "transcript/recording.hpp"
#include "transcript/turns.hpp"

namespace harness::inline report {

struct ConversationStyle {
    // Rows shown from each end; those between are folded. With SIZE_MAX as `head`, every row is
    // printed as it comes.
    std::size_t head = 30;
    std::size_t tail = 30;
    std::size_t longest_line = 0;  // in bytes; 0: what fits the console
    bool times = true;
    bool stderr_text = true;
    bool endings = true;    // EOFs and exits
    bool tests = false;     // the test and its answer
    std::string fold_hint;  // "--all shows them"
};

// Words beside a line. Its row is never folded, and takes the mark from any row that still waits.
struct RowMark {
    std::string_view label;
    bool blames = true;
};

// The explanation's mark, if it is on the event of this number.
RowMark mark_on(const Explanation& explanation, std::size_t event);

class ConversationPrinter {
public:
    ConversationPrinter(Console& console, ConversationStyle style);

    // Takes lines, as an EventSource gives them. Chunks go through a LineJoiner first.
    void add(const Event& event, RowMark mark = {});
    void finish();

private:
    struct Row {
        HeldEvent event;  // clipped
        std::size_t bytes_left_out = 0;
        std::size_t turn = 0;
        std::optional<std::int64_t> think_us;
        RowMark mark;
    };

    bool shows(EventKind kind) const;
    void place(Row row);
    void place_cut_row();
    void print_heading_once();
    void print_fold();
    void print(const Row& row);
    std::string margin(const Row& row);
    std::size_t indent(Side side) const;

    Console& console_;
    ConversationStyle style_;
    TurnCounter turns_;
    std::deque<Row> tail_;
    std::optional<Row> cut_row_;  // the rest of its line is still to come
    bool headed_ = false;
    std::size_t printed_ = 0;
    std::size_t folded_ = 0;
    std::size_t turn_printed_ = 0;
};

void print_conversation(Console& console, EventSource& events, const ConversationStyle& style);

}  // namespace harness::inline report
