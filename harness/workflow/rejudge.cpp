#include "workflow/rejudge.hpp"

#include <algorithm>
#include <deque>
#include <tuple>

#include "model/text.hpp"
#include "os/files.hpp"
#include "transcript/line_matcher.hpp"
#include "workflow/pick_guesser.hpp"
#include "workflow/recorded_problem.hpp"

namespace harness {
namespace {

constexpr std::size_t most_mentioned_numbers = 64;
constexpr std::size_t most_searched_lines = 5'000'000;  // over all games
constexpr std::size_t longest_guessed_test = 1U << 20U;

// What a log gives away about its game.
struct LogClues {
    std::string opening;  // the judge's lines before the solution's first
    std::string last_answer;
    std::deque<std::int64_t> numbers;  // the latest first
    std::size_t lines = 1;
};

LogClues clues_in(const Recording& pass) {
    LogClues clues;
    const auto events = pass.read();
    while (const auto event = events->next()) {
        if (event->kind != EventKind::output) continue;
        ++clues.lines;
        if (event->side == Side::solution) {
            clues.last_answer = event->data;
        } else if (clues.last_answer.empty() && clues.opening.size() < longest_guessed_test) {
            clues.opening += event->data;
        }
        for (const std::int64_t number : integers_in(event->data)) clues.numbers.push_front(number);
        if (clues.numbers.size() > most_mentioned_numbers) {
            clues.numbers.resize(most_mentioned_numbers);
        }
    }
    return clues;
}

// Sends a pass's solution lines, each after the judge's lines before it. False if those differed.
bool send_recorded_lines(Wire& wire, const Recording& pass, bool listen) {
    LineMatcher judge(Side::judge);
    judge.listen_to([&wire] { return wire.read_some(); });
    const auto events = pass.read();
    while (const auto event = events->next()) {
        if (event->kind != EventKind::output) continue;
        if (event->side == Side::judge) {
            if (listen && !judge.expect(event->data)) return false;
        } else {
            if (!judge.expect_half_line()) return false;
            wire.write(event->data);
        }
    }
    return true;
}

class Rejudging {
public:
    Rejudging(Arena& arena, const Panel& panel, const LoadedLog& log, std::size_t most_games)
        : arena_(arena), panel_(panel), log_(log), most_games_(most_games) {}

    Rejudged run(const std::optional<TestCase>& test) {
        if (test && log_.header.picks) {
            attempt(*test, recorded_steering(log_.header));
        } else {
            clues_ = clues_in(log_.passes.front());
            most_games_ = std::min(most_games_, 20 + most_searched_lines / clues_.lines);
            search(test ? std::vector{*test} : candidate_tests());
        }
        best_.games = games_;
        best_.gave_up = !found() && gave_up_;
        return std::move(best_);
    }

private:
    // Compared as tuples: the log's own ending, no wrong line, a sound judge, the most lines right.
    using Nearness = std::tuple<bool, bool, bool, std::size_t>;

    bool found() const { return games_ > 0 && std::get<0>(nearest_); }

    std::vector<TestCase> candidate_tests() const {
        std::vector<TestCase> tests = panel_.problem.tests;
        std::erase_if(tests, [](const TestCase& test) { return test.input.empty(); });
        const auto others = std::stable_partition(
            tests.begin(), tests.end(),
            [](const TestCase& test) { return test.name.starts_with("sample"); });
        std::string answer;
        for (const std::int64_t number : integers_in(clues_.last_answer)) {
            answer += std::to_string(number) + " ";
        }
        if (!answer.empty()) answer.back() = '\n';
        std::vector<TestCase> guesses;
        const auto guess = [&](const std::string& name, const std::string& text) {
            const auto path = arena_.folder() / ("guess-" + std::to_string(guesses.size()) + ".in");
            write_scratch_file(path, text);
            guesses.push_back({.name = name, .input = path});
        };
        if (!clues_.opening.empty()) guess("the judge's opening", clues_.opening);
        if (!panel_.interactor) return guesses.empty() ? std::vector{TestCase{}} : guesses;
        if (!answer.empty()) guess("the last answer", answer);
        if (guesses.size() == 2) guess("the opening and the last answer", clues_.opening + answer);
        tests.insert(others, guesses.begin(), guesses.end());
        tests.push_back({.name = "drawn"});
        return tests;
    }

    // A quick round over every test comes before a thorough one, and no test gets all the budget.
    void search(std::vector<TestCase> tests) {
        for (const std::uint64_t widest : {16, 1024}) {
            std::vector<TestCase> unfinished;
            for (const TestCase& test : tests) {
                if (games_ >= most_games_) return;
                const std::size_t share = (most_games_ - games_) / (&test == &tests.back() ? 1 : 2);
                if (!search_picks(test, widest, games_ + share)) unfinished.push_back(test);
                if (found()) return;
            }
            tests = std::move(unfinished);
        }
        gave_up_ = !tests.empty();
    }

    // True if every line of picks was tried.
    bool search_picks(const TestCase& test, std::uint64_t widest, std::size_t last_game) {
        PickGuesser guesser({clues_.numbers.begin(), clues_.numbers.end()}, widest);
        do {
            const auto [picks, wanted_line] = attempt(test, guesser.steering());
            if (found()) return true;
            if (!guesser.advance(picks, wanted_line)) return !guesser.skipped_values();
        } while (games_ < last_game);
        return false;
    }

    std::pair<Picks, std::string> attempt(const TestCase& test, const Steering& steering) {
        std::size_t pass = 0;
        bool left_early = false;
        Game game{.test = test, .steering = steering, .warm = games_ > 0, .record_all = true};
        game.solution_script = [&](Wire& wire) {
            if (pass < log_.passes.size() && !left_early) {
                left_early = !send_recorded_lines(wire, log_.passes[pass++], listens());
            }
            return Ruling{};
        };
        Rejudged tried{.result = arena_.play(game), .test = test};
        if (listens()) tried.divergence = first_wrong_reply(*tried.result.recording);
        const Nearness nearness = nearness_of(tried);
        if (tried.divergence) blame_divergence(tried, left_early);
        std::pair learned(tried.result.picks,
                          tried.divergence ? tried.divergence->expected.value_or("") : "");
        if (++games_ == 1 || nearness > nearest_) {
            nearest_ = nearness;
            best_ = std::move(tried);
        }
        return learned;
    }

    bool listens() const { return panel_.interactor.has_value(); }

    // From the recording, since a judge that rejects ends the script before it has read the reply.
    std::optional<Divergence> first_wrong_reply(const Recording& game) const {
        LineMatcher judge(Side::judge);
        const auto played = game.read();
        for (const Recording& pass : log_.passes) {
            const bool stopped =
                &pass == &log_.passes.back() &&
                (log_.cut_short || log_.solution_failed() || log_.verdict() == VerdictKind::je);
            match_recording(judge, Side::judge, *pass.read(), *played, stopped);
        }
        return judge.divergence();
    }

    Nearness nearness_of(const Rejudged& tried) const {
        const VerdictKind kind = tried.result.verdict.kind;
        const bool sound = kind != VerdictKind::je;
        const bool alike = !tried.divergence && sound;
        const bool ends_alike = kind == log_.verdict().value_or(VerdictKind::ac) ||
                                log_.cut_short || log_.solution_failed();
        return {alike && ends_alike, alike, sound, tried.divergence ? tried.divergence->line : 0};
    }

    static void blame_divergence(Rejudged& tried, bool left_early) {
        Verdict& verdict = tried.result.verdict;
        if (verdict.kind == VerdictKind::je) return;
        const std::string difference = describe(tried.divergence.value());
        if (verdict.kind == VerdictKind::wa && !left_early) {
            verdict.message = difference + "; the judge says: " + verdict.message;
        } else {
            verdict = verdict_for(Reason::diverged, difference);
        }
    }

    Arena& arena_;
    const Panel& panel_;
    const LoadedLog& log_;
    std::size_t most_games_;
    LogClues clues_;
    std::size_t games_ = 0;
    bool gave_up_ = true;
    Nearness nearest_;
    Rejudged best_;
};

}  // namespace

Rejudged rejudge(Arena& arena, const Panel& panel, const LoadedLog& log,
                 const std::optional<TestCase>& test, std::size_t most_games) {
    return Rejudging(arena, panel, log, std::max<std::size_t>(most_games, 1)).run(test);
}

}  // namespace harness
