#include "commands/replay/recorded_judge.hpp"

#include "commands/replay/recorded_problem.hpp"
#include "model/describe.hpp"
#include "transcript/line_joiner.hpp"
#include "transcript/line_matcher.hpp"

namespace harness::commands::replay {
namespace {

// One interactive pass. Each judge line waits for all that the solution had sent before it.
class RecordedJudgeScript {
public:
    // `verdict` is how this pass ended; none if the log stops before its end.
    RecordedJudgeScript(Wire& wire, LineMatcher& matcher, std::optional<VerdictKind> verdict)
        : wire_(wire), matcher_(matcher), verdict_(verdict) {}

    Ruling play(EventSource& events) {
        matcher_.listen_to([this] { return wire_.read_some(); });
        while (const auto event = events.next()) {
            if (!(event->side == Side::judge ? act(*event) : await(*event))) return stop();
        }
        return finish();
    }

private:
    // A rejection stops the solution where it is; the caller gives the real verdict.
    static Ruling stop() { return {.kind = Ruling::Kind::rejected}; }

    bool judge_stopped_it() const {
        return verdict_ == VerdictKind::wa || verdict_ == VerdictKind::je;
    }

    bool solution_listens() {
        return !matcher_.has_unmatched_bytes() && wire_.wait_until_awaited();
    }

    bool act(const Event& event) {
        if (event.kind == EventKind::ended) judge_ended_ = true;
        // After a stall it was spar that closed the judge's output, by ending it.
        if (event.kind == EventKind::eof && !solution_ended_ && verdict_ != VerdictKind::ile) {
            wire_.close_output();
        }
        if (event.kind != EventKind::output) return true;
        if (!matcher_.expect_half_line()) return false;
        // Words to a solution that was gone must not pass for answers to one that goes on.
        if (!solution_ended_ || solution_listens()) wire_.write(event.data);
        return true;
    }

    bool await(const Event& event) {
        // What a solution says while it is being killed differs from run to run.
        if (judge_ended_ && judge_stopped_it()) return true;
        if (event.kind == EventKind::eof || event.kind == EventKind::ended) solution_ended_ = true;
        if (event.kind == EventKind::ended) solution_left_ = event.data == describe_end({});
        return event.kind != EventKind::output || matcher_.expect(event.data);
    }

    Ruling finish() {
        if (verdict_ == VerdictKind::ac) {
            if (!matcher_.expect_half_line()) return stop();
            wire_.close_output();
        } else if (!verdict_ || judge_stopped_it()) {
            // If the fault was to leave too soon, a solution that now goes on is a different one.
            if (matcher_.expect_half_line() && solution_left_ && !solution_listens()) {
                matcher_.expect_silence();
            }
            return stop();
        }
        return matcher_.expect_silence() ? Ruling{} : stop();
    }

    Wire& wire_;
    LineMatcher& matcher_;
    std::optional<VerdictKind> verdict_;
    bool judge_ended_ = false;
    bool solution_ended_ = false;
    bool solution_left_ = false;
};

class RecordedGame {
public:
    RecordedGame(Runner& runner, const LoadedLog& log, Game game)
        : runner_(runner), log_(log), game_(std::move(game)) {
        game_.record_all = true;
        whole_.recording = std::make_shared<Recording>();
    }

    RecordedMatch play() {
        for (std::size_t pass = 0; pass < log_.passes.size(); ++pass) {
            if (pass > 0)
                whole_.recording->add({.kind = EventKind::next_pass, .time_us = clock_us_});
            const GameResult result =
                log_.header.interactive_in(pass) ? play_interactive(pass) : play_static(pass);
            append(log_.passes[pass], result);
            if (failed_by_itself(result.verdict)) {
                whole_.verdict = result.verdict;
                return {std::move(whole_)};
            }
            if (matcher_.divergence()) break;
        }
        return {std::move(whole_), matcher_.divergence(), matcher_.blanks_differed()};
    }

private:
    static bool failed_by_itself(const Verdict& verdict) {
        return !verdict.accepted() && verdict.kind != VerdictKind::wa;
    }

    std::optional<VerdictKind> verdict_of(std::size_t pass) const {
        if (pass + 1 < log_.passes.size()) return VerdictKind::ac;
        if (log_.cut_short) return std::nullopt;
        return log_.verdict().value_or(VerdictKind::ac);
    }

    GameResult play_interactive(std::size_t pass) {
        Game game = game_;
        game.steering.solution_seed = recorded_seed(log_, pass);
        game.judge_script = [this, pass](Wire& wire) {
            return RecordedJudgeScript(wire, matcher_, verdict_of(pass))
                .play(*log_.passes[pass].read());
        };
        return runner_.play(game);
    }

    GameResult play_static(std::size_t pass) {
        Game game = game_;
        game.steering.solution_seed = recorded_seed(log_, pass);
        game.test.input = runner_.folder() / "recorded.in";
        game.test.answer = runner_.folder() / "recorded.ans";
        write_events(log_.passes[pass], EventKind::test_input, Side::judge, game.test.input);
        write_events(log_.passes[pass], EventKind::output, Side::solution, game.test.answer);
        GameResult result = runner_.play(game);
        match_recording(matcher_, Side::solution, *log_.passes[pass].read(),
                        *result.recording->read(), !verdict_of(pass));
        return result;
    }

    void append(const Recording& logged, const GameResult& result) {
        const auto tests = logged.read();
        while (const auto event = tests->next()) {
            if (is_test_file(event->kind)) whole_.recording->add(*event);
        }
        const std::int64_t began_us = clock_us_;
        const auto talk = result.recording->read();
        while (auto event = talk->next()) {
            if (is_test_file(event->kind)) continue;
            clock_us_ = event->time_us += began_us;
            whole_.recording->add(*event);
        }
        whole_.queries += result.queries;
        if (result.usage.cpu_ms >= whole_.usage.cpu_ms) whole_.usage = result.usage;
    }

    Runner& runner_;
    const LoadedLog& log_;
    Game game_;
    LineMatcher matcher_{Side::solution};
    GameResult whole_;
    std::int64_t clock_us_ = 0;
};

}  // namespace

RecordedMatch play_recorded_judge(Runner& runner, const LoadedLog& log, Game game) {
    return RecordedGame(runner, log, std::move(game)).play();
}

}  // namespace harness::commands::replay
