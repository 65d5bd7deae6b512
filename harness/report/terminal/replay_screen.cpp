

#include <array>
#include <nlohmann/json.hpp>

#include "report/terminal/conversation.hpp"
#include "report/terminal/failure_screen.hpp"
#include "report/terminal/screens.hpp"
#include "text/words.hpp"

namespace harness::inline report {
namespace {

ConversationStyle replay_context_style() {
    return {.head = 0, .tail = 10, .times = false, .stderr_text = false, .endings = false};
}

void print_replay_detail(Console& console, const std::string& name, const std::string& text,
                         Tone tone = Tone::plain) {
    if (text.empty()) return;
    console.line(console.paint(Tone::faint, padded("  " + name, 14)) +
                 console.paint(tone, printable(text)));
}

void print_divergence_context(Console& console, const Recording& game, const Divergence& at) {
    const RowMark mark{at.expected ? "differs" : "not in the log"};
    ConversationPrinter printer(console, replay_context_style());
    const auto events = game.read();
    for (std::size_t lines = 0; lines < at.line;) {
        const auto event = events->next();
        if (!event) break;
        const bool said = event->kind == EventKind::output && event->side == at.side;
        printer.add(*event, said && at.got && lines + 1 == at.line ? mark : RowMark{});
        if (said && event->data.ends_with('\n')) ++lines;
    }
    printer.finish();
}

void print_divergence(Console& console, const Run& run, const ReplaySummary& summary) {
    const Divergence& at = summary.divergence.value();
    console.paragraph(console.paint(run.verdict.kind) + "  ", run.verdict.message);
    console.line();
    print_divergence_context(console, *summary.game, at);
    console.line();
    const auto show = [&](const char* name, const auto& line, Tone tone, const char* absent) {
        if (line && !line->empty()) return print_replay_detail(console, name, *line, tone);
        print_replay_detail(console, name, line ? "(an empty line)" : absent, Tone::faint);
    };
    show("expected", at.expected, Tone::good, "(nothing: the log ends here)");
    show("received", at.got, Tone::bad, "(nothing: it said no more)");
}

void print_plain_verdict(Console& console, const Run& run, const ReplaySummary& summary) {
    if (summary.mode != ReplayMode::play) {
        print_conversation(console, *summary.game->read(), replay_context_style());
    }
    console.line();
    const std::string mark = summary.verdict_is_recorded ? " (recorded)" : "";
    console.paragraph(
        console.paint(run.verdict.kind) + mark + "  ",
        run.verdict.message.empty() ? in_words(run.verdict.kind) : run.verdict.message);
    console.quote(run.verdict.detail, 12);
}

}  // namespace

void print_replay(Console& console, const Report& report) {
    const ReplaySummary& summary = *report.replay();
    const Run& run = report.runs.front();
    const bool plain = run.verdict.accepted() || summary.verdict_is_recorded ||
                       (summary.mode == ReplayMode::play && run.verdict.kind == VerdictKind::wa);
    const bool own_screen = summary.game && (summary.divergence || plain);
    if (!own_screen) {
        print_failure(console, run);
    } else if (summary.divergence) {
        print_divergence(console, run, summary);
    } else {
        print_plain_verdict(console, run, summary);
    }
    if (own_screen && !summary.verdict_is_recorded) {
        print_replay_detail(console, "transcript", run.transcript);
    }
    for (const std::string& remark : summary.remarks) console.paragraph("  ", remark);
    print_replay_detail(console, "rematch", summary.command);
}

}  // namespace harness::inline report
