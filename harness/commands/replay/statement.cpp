// A statement shows what each side says, but not in what order. The solution tells: the judge's
// next line is sent whenever it is blocked, reading.
#include <deque>
#include <utility>

#include "commands/replay/lone_game.hpp"
#include "commands/replay/recorded_problem.hpp"
#include "commands/replay/replay.hpp"
#include "os/files.hpp"
#include "problem/clean_text.hpp"
#include "session/record_run.hpp"
#include "session/transcript_header.hpp"
#include "text/printable.hpp"
#include "text/words.hpp"
#include "transcript/line_joiner.hpp"
#include "transcript/line_matcher.hpp"

namespace harness::commands::replay {
namespace {

constexpr std::size_t longest_statement_block = 1U << 20U;

// Statements pad their blocks with empty lines to suggest the order, so none of those counts.
std::deque<std::string> statement_lines(const std::string& path) {
    const std::string bytes = read_file(path, longest_statement_block + 1);
    if (bytes.size() > longest_statement_block) {
        throw Error(
            {{path}, "this is over 1 MiB", "give a sample's block, as the statement has it"});
    }
    refuse_wide_text(bytes, path);
    const std::string text = cleaned_text(bytes, true);
    std::deque<std::string> lines;
    for (const std::string_view line : split_lines(text)) {
        if (!trimmed(line).empty()) lines.push_back(std::string(trimmed(line)) + "\n");
    }
    return lines;
}

class StatementJudge {
public:
    StatementJudge(const std::string& input_block, const std::string& output_block)
        : to_send_(statement_lines(input_block)), to_hear_(statement_lines(output_block)) {}

    Ruling play(Wire& wire) {
        const bool should_alternate = to_send_.size() > 1 && to_hear_.size() > 1;
        for (const std::string& line : to_send_) {
            while (!solution_ended_ && !wire.wait_until_awaited()) {
                if (!hear(wire)) return {.kind = Ruling::Kind::rejected};
            }
            wire.write(line);
        }
        never_alternated = should_alternate && matcher.lines_matched() == 0;
        while (!solution_ended_) {
            if (to_hear_.empty()) wire.close_output();
            if (!hear(wire)) return {.kind = Ruling::Kind::rejected};
        }
        return {};
    }

    LineMatcher matcher{Side::solution};
    bool never_alternated = false;

private:
    bool hear(Wire& wire) {
        const auto bytes = wire.read_some();
        solution_ended_ = !bytes;
        bytes ? lines_.feed({.data = *bytes}) : lines_.finish();
        while (const auto line = lines_.next()) {
            if (!trimmed(line->data).empty() && !check(std::string(trimmed(line->data))))
                return false;
        }
        return !solution_ended_ || check(std::nullopt);
    }

    bool check(std::optional<std::string> line) {
        matcher.listen_to([&line] { return std::exchange(line, std::nullopt); });
        if (to_hear_.empty()) return matcher.expect_silence();
        const bool alike = matcher.expect(to_hear_.front());
        to_hear_.pop_front();
        return alike;
    }

    std::deque<std::string> to_send_;
    std::deque<std::string> to_hear_;
    LineJoiner lines_;
    bool solution_ended_ = false;
};

}  // namespace

Report replay_statement(const ReplayRequest& request, const std::string& output_block,
                        const Settings& settings, Sink& sink) {
    if (request.solution.empty()) {
        throw Error("a statement's blocks need a solution to put them in order",
                    "spar replay INPUT SOLUTION --output-block OUTPUT");
    }
    StatementJudge judge(request.log, output_block);
    LoneGame lone("replay", solution_side_problem({}, request.problem), request.solution, settings,
                  sink);
    ReplaySummary summary{.mode = ReplayMode::statement};
    if (auto failed = lone.compile_error(summary)) return *failed;

    const std::string name = std::filesystem::path(request.log).stem().string();
    const Game game{.solution = lone.solution(),
                    .test = {.name = name},
                    .judge_script = [&judge](Wire& wire) { return judge.play(wire); }};
    GameResult result;
    lone.with_runner([&](Runner& runner) { result = runner.play(game); });
    summary.game = result.recording;
    summary.divergence =
        result.verdict.kind == VerdictKind::wa ? judge.matcher.divergence() : std::nullopt;
    if (summary.divergence) {
        result.verdict = verdict_for(Reason::diverged, describe(*summary.divergence));
        summary.remarks.emplace_back(
            "A solution may ask other questions than the sample, and be right.");
    } else if (result.verdict.accepted()) {
        summary.remarks.emplace_back("The solution sent the sample's lines.");
    }
    if (judge.never_alternated) {
        sink.on(Warning{{.where = {request.solution},
                         .message = "it read the whole input before it sent anything",
                         .help = "an interactive solution must flush each question: " +
                                 game.solution->flush_help}});
    }
    Run run = run_of(game, result);
    run.transcript =
        lone.keep(name + "-statement", transcript_header(lone.session(), game, result), result);
    return lone.report(std::move(run), std::move(summary));
}

}  // namespace harness::commands::replay
