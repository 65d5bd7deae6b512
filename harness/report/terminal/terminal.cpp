#include "report/terminal/terminal.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <optional>

#include "report/terminal/conversation.hpp"
#include "report/terminal/run_screen.hpp"
#include "report/terminal/screens.hpp"

namespace harness::inline report {
namespace {

// A burst is drawn in full, so that its last state is what stays while something slow happens.
class RedrawBudget {
public:
    bool take() {
        const auto now = std::chrono::steady_clock::now();
        spent_until_ = std::max(spent_until_, now - burst * cost);
        if (spent_until_ + cost > now) return false;
        spent_until_ += cost;
        return true;
    }

private:
    static constexpr std::chrono::milliseconds cost{50};
    static constexpr int burst = 100;
    std::chrono::steady_clock::time_point spent_until_ =
        std::chrono::steady_clock::time_point::min();
};

struct LiveGame {
    LineJoiner lines;
    ConversationPrinter printer;

    void print_ready_lines() {
        while (const std::optional<Event> line = lines.next()) printer.add(*line);
    }
};

class Terminal : public Sink {
public:
    Terminal(int fd, bool list_runs) : out_(fd), list_runs_(list_runs) {}

    void on(const ReportEvent& event) override {
        if (!std::holds_alternative<GameEvent>(event)) end_live_game();
        std::visit([this](const auto& particular) { show(particular); }, event);
    }

private:
    void show(const Notice& notice) { err_.paragraph("", notice.text, Tone::faint); }

    void show(const Warning& warning) {
        print_diagnostic(err_, Tone::caution, "warning", warning.diagnostic);
    }

    void show(const Progress& progress) {
        progress_ = progress.text;
        if (progress_.empty() || redraws_.take()) err_.progress(progress_);
    }

    void show(const GameStarted& game) {
        out_.gap();
        out_.paragraph("", game.solution + " on " + game.test, Tone::strong);
        live_.emplace(LiveGame{{},
                               ConversationPrinter(out_, {.head = game.interactive ? SIZE_MAX : 20,
                                                          .tail = 20,
                                                          .times = game.interactive,
                                                          .tests = !game.interactive})});
    }

    void show(const GameEvent& happened) {
        if (!live_) return;
        live_->lines.feed(happened.event);
        live_->print_ready_lines();
    }

    void show(const RunFinished& finished) {
        if (!list_runs_ || finished.run.verdict.kind == VerdictKind::ce) return;
        print_run_line(out_, finished.run);
        err_.progress(progress_);
    }

    void show(const Finished& finished) {
        const Report& report = finished.report;
        err_.progress("");
        if (report.search()) return print_search(out_, report);
        if (report.replay()) return print_replay(out_, report);
        if (report.verify()) return print_verify(out_, report);
        if (report.audit()) return print_audit(out_, report);
        print_run_summary(out_, report);
    }

    void end_live_game() {
        if (!live_) return;
        live_->lines.finish();
        live_->print_ready_lines();
        live_->printer.finish();
        live_.reset();
    }

    Console out_;
    Console err_{STDERR_FILENO};
    bool list_runs_;
    RedrawBudget redraws_;
    std::string progress_;
    std::optional<LiveGame> live_;
};

}  // namespace

std::unique_ptr<Sink> open_terminal(int fd, bool list_runs) {
    return std::make_unique<Terminal>(fd, list_runs);
}

}  // namespace harness::inline report
