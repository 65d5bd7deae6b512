#include "report/terminal/failure_screen.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/terminal/answer_view.hpp"
#include "report/terminal/conversation.hpp"
#include "report/terminal/excerpt.hpp"
#include "text/words.hpp"
#include "transcript/transcript.hpp"

namespace harness::inline report {
namespace {

constexpr std::size_t failure_label_columns = 14;
constexpr std::size_t failure_test_rows = 3;
constexpr std::size_t failure_stderr_rows = 4;
constexpr std::size_t failure_message_rows = 4;

std::string failure_label(const Console& console, std::string_view name) {
    return console.paint(Tone::faint, padded(fmt::format("  {}", name), failure_label_columns));
}

// Drops leading folders, which the lines below give in full.
std::string path_within(std::string path, std::size_t columns) {
    for (std::size_t slash = 0; columns_of(path) > columns &&
                                (slash = path.find('/', sizeof "...")) != std::string::npos;) {
        path = "..." + path.substr(slash);
    }
    return path;
}

void print_headline(Console& console, const Run& run, bool brief) {
    const Verdict& verdict = run.verdict;
    const bool named = !run.solution.empty() && verdict.reason != Reason::judge_compile;
    const std::string label = console.paint(verdict.kind) + " ";
    std::string before = brief && named ? "" : std::string(in_words(verdict.kind));
    if (named && !brief) before += verdict.kind == VerdictKind::je ? " while judging " : ": ";
    std::string after;
    if (!run.test.empty() && verdict.kind != VerdictKind::ce) after = " on " + printable(run.test);
    if (run.borderline) after += " (borderline)";
    const std::size_t used = std::min(console.width(), columns_of(label + before + after));
    const std::string solution = path_within(printable(run.solution), console.width() - used);
    console.paragraph(label, before + (named ? solution : "") + after, Tone::strong);
}

void print_cause(Console& console, const std::string& message, std::size_t most_rows) {
    const std::size_t room = console.width() - 2;
    std::vector<std::string> rows;
    for (const std::string_view line : split_lines(message)) {
        for (std::string& row : wrapped(cut_to(printable(line), most_rows * room), room)) {
            rows.push_back(std::move(row));
        }
    }
    if (rows.size() > most_rows) {
        rows.resize(most_rows);
        rows.back() = cut_to(rows.back() + " ...", room);
    }
    for (const std::string& row : rows) console.line("  " + row);
}

void print_excerpt(Console& console, std::string_view name, const Excerpt& excerpt) {
    const std::size_t room = console.width() - failure_label_columns;
    for (const std::string& line : excerpt.lines()) {
        console.line(failure_label(console, std::exchange(name, "")) +
                     cut_to(printable(line), room));
    }
}

void print_test_excerpt(Console& console, const Excerpt& test) {
    print_excerpt(console, "test", test);
    if (test.total() == test.lines().size()) return;
    console.line(failure_label(console, "") +
                 console.paint(Tone::faint, "... " + counted(test.total(), "line") + " in all"));
}

// What to write beside the solution's last line.
std::string last_line_mark(const Verdict& verdict) {
    if (verdict.line != 0) return verdict.kind == VerdictKind::je ? "last line read" : "rejected";
    switch (verdict.reason) {
        case Reason::diverged:
            return "differs";
        case Reason::unflushed:
        case Reason::judge_unflushed:
            return "stuck here";
        default:
            return verdict.kind == VerdictKind::je ? "" : "its last line";
    }
}

// Tells the solution's lines that a rejecting judge read from those that it never got to.
class LinesRead {
public:
    explicit LinesRead(const Verdict& verdict)
        : rejected_(verdict.kind == VerdictKind::wa), last_(verdict.line) {}

    bool is_unread(const Event& event) {
        if (event.side == Side::judge && event.kind == EventKind::ended) judge_ended_ = true;
        if (event.kind == EventKind::next_pass) judge_ended_ = false;
        if (event.side != Side::solution || event.kind != EventKind::output) return false;
        const bool unread = last_ != 0 ? complete_ >= last_ : rejected_ && judge_ended_;
        complete_ += event.data.ends_with('\n') ? 1 : 0;
        return unread;
    }

private:
    bool rejected_;
    std::size_t last_;
    std::size_t complete_ = 0;
    bool judge_ended_ = false;
};

void print_game(Console& console, const Run& run) {
    const Verdict& verdict = run.verdict;
    const std::unique_ptr<Transcript> transcript = open_transcript(run.transcript);
    const bool interactive = transcript->header().interactive;
    const bool more_follows =
        !verdict.help.empty() || !verdict.detail.empty() || verdict.kind == VerdictKind::rte;
    ConversationPrinter conversation(
        console,
        {.head = 0,
         .tail = more_follows ? 4U : 7U,
         .times = false,
         .stderr_text = false,
         .endings = false,
         .mark = last_line_mark(verdict),
         .marked_side = verdict.reason == Reason::judge_unflushed ? Side::judge : Side::solution});
    LinesRead read(verdict);
    AnswerView answers(run.mismatch);
    Excerpt test(1, failure_test_rows);
    Excerpt errors = Excerpt::tail(failure_stderr_rows);
    while (const std::optional<Event> event = transcript->next()) {
        if (event->kind == EventKind::test_input) test.add(event->data);
        if (event->kind == EventKind::stderr_text && event->side == Side::solution) {
            errors.add(event->data);
        }
        if (!interactive) {
            answers.add(*event);
        } else if (!read.is_unread(*event)) {
            conversation.add(*event);
        }
    }
    print_test_excerpt(console, test);
    interactive ? conversation.finish() : answers.print(console);
    if (verdict.detail.empty()) print_excerpt(console, "stderr", errors);
}

// Never wrapped, so that it can be copied.
void print_for_copying(Console& console, std::string_view name, const std::string& text) {
    if (!text.empty()) console.line(failure_label(console, name) + printable(text));
}

}  // namespace

void print_failure(Console& console, const Run& run) {
    const Verdict& verdict = run.verdict;
    print_headline(console, run, false);
    if (verdict.kind != VerdictKind::ce || verdict.detail.empty()) {
        print_cause(console, verdict.message, failure_message_rows);
    }
    try {
        if (!run.transcript.empty()) print_game(console, run);
    } catch (const StreamError&) {
        throw;
    } catch (const Interrupted&) {
        console.line(console.paint(Tone::faint, "  (the transcript is too long to wait for)"));
    } catch (const Error&) {  // as after `merge`, when it is on another machine
        console.line(console.paint(Tone::faint, "  (the transcript cannot be read here)"));
    }
    console.quote(verdict.detail, run.transcript.empty() ? 18 : 8);
    for (const std::string& warning : verdict.warnings) {
        console.paragraph(failure_label(console, "warning"), warning, Tone::caution);
    }
    console.paragraph(failure_label(console, "help"), verdict.help);
    print_for_copying(console, "transcript", run.transcript);
    print_for_copying(console, "repeat", run.repeat);
}

void print_brief_failure(Console& console, const Run& run) {
    print_headline(console, run, true);
    print_cause(console, run.verdict.message, 2);
    print_for_copying(console, "transcript", run.transcript);
}

}  // namespace harness::inline report
