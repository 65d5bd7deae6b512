#include "commands/search/move_player.hpp"

#include <fmt/format.h>

#include <utility>

#include "judge/record_files.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "search/dice.hpp"
#include "session/record_run.hpp"

namespace harness::commands::search {
namespace {

// A warm start saves a little time and memory, so a game this near a limit is played again cold.
constexpr double near_limit_share = 0.8;
constexpr double shrinking_time_margin = 1.25;
constexpr std::size_t most_traced_lines = 65536;

bool is_near_a_limit(const Usage& usage, const Limits& limits) {
    return usage.cpu_ms >= near_limit_share * limits.time_s * 1000 ||
           usage.wall_ms >= near_limit_share * limits.wall_s() * 1000 ||
           static_cast<double>(usage.memory_kib) >=
               near_limit_share * static_cast<double>(limits.memory_mib * kib);
}

// What the solution knows before the judge says anything.
std::uint64_t hash_of_opening(const TestCase& test, bool interactive) {
    const bool furnished = !test.solution_arguments.empty() || !test.files.empty();
    Hasher hasher;
    hasher.add(furnished ? test.name : "");
    if (!interactive && !test.input.empty()) hasher.add_file(test.input);
    return std::hash<std::string>()(hasher.hex());
}

// Of the first solution process only: the order between several is a matter of timing.
std::vector<Utterance> trace_of(const Recording& recording, std::uint64_t heard) {
    std::vector<Utterance> trace;
    const auto events = recording.read();
    for (auto event = events->next(); event && trace.size() < most_traced_lines;
         event = events->next()) {
        const bool from_judge = event->side == Side::judge;
        const std::uint64_t hash = std::hash<std::string_view>()(event->data);
        if (event->lane != 0) continue;
        if (event->kind == EventKind::output && !from_judge) {
            trace.push_back({heard, hash});
        } else if (from_judge && event->kind != EventKind::note &&
                   event->kind != EventKind::stderr_text) {
            heard = stirred(heard, hash);
        }
    }
    return trace;
}

void note_outcome(const GameResult& result, Trial& trial) {
    const Verdict& verdict = result.verdict;
    trial.cost[Measure::queries] = result.queries;
    trial.cost[Measure::time] = static_cast<std::uint64_t>(result.usage.cpu_ms * 1000);
    trial.cost[Measure::memory] = static_cast<std::uint64_t>(result.usage.memory_kib);
    if (result.skipped) trial.kind = Trial::Kind::skipped;
    if (result.skipped || verdict.accepted()) return;
    trial.kind = Trial::Kind::failed;
    trial.identity = fmt::format("{} {}", name_of(verdict.reason), verdict.site);
    trial.timed_out = verdict.reason == Reason::cpu_time || verdict.reason == Reason::wall_clock ||
                      verdict.reason == Reason::judge_limit;
}

}  // namespace

Play MovePlayer::play_on(Runner& runner) {
    return [this, &runner](const Move& move) { return play(runner, move); };
}

Trial MovePlayer::play(Runner& runner, const Move& move) {
    const bool transcribed = !session_.records.transcripts.empty() && !move.name.empty();
    Game game{.solution = &solution_,
              .steering = move.steering,
              .start = move.start == Start::cold ? Start::cold
                                                 : session_.machine.start.value_or(Start::warm),
              .record_all = transcribed || move.keep || (move.traced && !panel_.interactor)};
    if (move.margin) {
        Limits limits = panel_.limits;
        limits.given_wall_s = limits.wall_s() * shrinking_time_margin;
        limits.time_s *= shrinking_time_margin;
        game.limits = limits;
    }
    Trial trial;
    std::optional<GameResult> refusal;
    if (source_ == CaseSource::tests) {
        choose_test(move, game, trial);
    } else if (source_ == CaseSource::generator || source_ == CaseSource::seeds) {
        game.test.input = runner.folder() / "generated.in";
        refusal = generate(runner, move, game, trial);
        if (!refusal) refusal = validate(runner, move, game);
    }
    GameResult result = refusal ? std::move(*refusal) : play_with_care(runner, game);
    note_outcome(result, trial);
    trial.picks.replies = result.picks.replies;
    if (game.test.input.empty()) trial.picks.case_picks = result.picks.case_picks;
    if (trial.skipped()) return trial;

    if (source_ == CaseSource::seeds && !move.name.empty()) count_test(game.test.input);
    if (panel_.interactor && !refusal && !result.sdk) replies_steered_ = false;
    if (move.traced && !trial.failed()) {
        const std::uint64_t opening = hash_of_opening(game.test, panel_.interactor.has_value());
        trial.trace = trace_of(*result.recording, opening);
    }
    const bool kept = trial.failed() || move.keep;
    trial.input = game.test.input.empty()
                      ? result.drawn_test
                      : read_file(game.test.input, kept ? std::string::npos : worst_input_bytes);
    if (transcribed && !trial.failed()) {
        Game named = game;
        named.test.name = move.name;
        record_run(session_, named, result);
    }
    if (kept)
        trial.evidence =
            std::make_shared<PlayedGame>(PlayedGame{std::move(game), std::move(result)});
    return trial;
}

void MovePlayer::count_test(const std::filesystem::path& input) {
    if (different_tests() >= enough_different_tests) return;
    std::string hash = Hasher().add_file(input).hex();
    const std::lock_guard lock(mutex_);
    test_hashes_.insert(std::move(hash));
}

std::size_t MovePlayer::different_tests() const {
    const std::lock_guard lock(mutex_);
    return test_hashes_.size();
}

bool MovePlayer::picks_remake(Runner& runner, const Playout& playout) const {
    constexpr int remakes = 4;
    const Game game{.test = {.input = runner.folder() / "generated.in"}};
    for (int i = 0; i < remakes; ++i) {
        Trial trial;
        if (generate(runner, repeat_of(playout), game, trial) ||
            read_file(game.test.input) != playout.trial.input) {
            return false;
        }
    }
    return true;
}

void MovePlayer::choose_test(const Move& move, Game& game, Trial& trial) const {
    const std::vector<TestCase>& tests = session_.tests.cases;
    const Steering& steering = move.steering;
    std::uint64_t index = steering.case_seed.value_or(0) % tests.size();
    if (!steering.case_values.empty()) index = static_cast<std::uint64_t>(steering.case_values[0]);
    if (index >= tests.size()) index = 0;
    game.test = tests[index];
    if (tests.size() > 1) {
        trial.picks.case_picks = {{0, std::ssize(tests) - 1, static_cast<std::int64_t>(index)}};
    }
}

std::optional<GameResult> MovePlayer::generate(Runner& runner, const Move& move, const Game& game,
                                               Trial& trial) const {
    if (move.text) {
        write_scratch_file(game.test.input, *move.text);
        trial.opaque = true;
        return std::nullopt;
    }
    const std::string seed = std::to_string(move.seed);
    Generated made = runner.generate(panel_.generator.value(), {seed}, move.steering,
                                     game.test.input, game.start);
    trial.picks.case_picks = std::move(made.picks);
    if (made.failure) {
        if (!made.sdk) made.failure->message += "; its seed was " + seed;
        return unplayed_game(std::move(*made.failure), game.test);
    }
    trial.opaque = !made.sdk || source_ == CaseSource::seeds;
    const bool too_long = move.most_bytes != SIZE_MAX &&
                          std::filesystem::file_size(game.test.input) > move.most_bytes;
    if (made.skipped || too_long) return skipped_game();
    return std::nullopt;
}

std::optional<GameResult> MovePlayer::validate(Runner& runner, const Move& move,
                                               const Game& game) const {
    const Validation validation = runner.validate(game.test, game.start);
    if (validation.valid) return std::nullopt;
    if (move.edited) return skipped_game();
    return unplayed_game(
        validation.failure.value_or(verdict_for(
            Reason::generator, fmt::format("the generator {} made an invalid test: {}",
                                           panel_.generator.value().name, validation.message))),
        game.test);
}

GameResult MovePlayer::play_with_care(Runner& runner, Game& game) const {
    GameResult result = runner.play(game);
    const Limits& limits = game.limits ? *game.limits : panel_.limits;
    if (game.start == Start::cold || !result.verdict.accepted() ||
        !is_near_a_limit(result.usage, limits)) {
        return result;
    }
    game.start = Start::cold;
    return runner.play(game);
}

}  // namespace harness::commands::search
