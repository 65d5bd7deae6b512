// Integer Game's adversary. It takes whichever role the solution leaves.
#include "spar.hpp"
#include "strategy.hpp"

namespace {

using namespace integergame;

[[noreturn]] void play_second(spar::Judge& judge, Position position) {
    for (int turn = 1;; ++turn) {
        const auto y = judge.read_int("y", 1, most_y);
        const auto replies = safe_replies(position, y);
        if (replies.empty()) {
            judge.send(0);
            judge.accept("First won on turn ", turn);
        }
        if (turn == most_turns) judge.reject("Second survived ", most_turns, " turns");
        const int pile = spar::pick_one(replies);
        position = position.after(pile, y);
        judge.send(pile + 1);
        judge.note("piles", position.piles);
    }
}

[[noreturn]] void play_first(spar::Judge& judge, Position position) {
    for (int turn = 1; turn <= most_turns; ++turn) {
        const auto y = winning_move(position);
        judge.send(y);
        const auto pile = static_cast<int>(judge.read_int("pile", 1, 3)) - 1;
        if (pile == position.last) judge.reject("pile ", pile + 1, " was chosen twice running");
        position = position.after(pile, y);
        judge.note("piles", position.piles);
        if (position.lost()) judge.reject("Second lost on turn ", turn, ": two piles are equal");
    }
    judge.send(0);
    judge.accept("Second survived ", most_turns, " turns");
}

}  // namespace

int main(int argc, char** argv) {
    spar::Judge judge(argc, argv);
    const Position start{{judge.hidden("a", 1, most_start), judge.hidden("b", 1, most_start),
                          judge.hidden("c", 1, most_start)}};
    judge.assume(!start.lost());
    judge.send(start.piles);
    judge.note("piles", start.piles);

    const auto role = judge.read_choice("the role", {"First", "Second"});
    judge.send_on_reject(-1);
    if (role == "First") play_second(judge, start);
    play_first(judge, start);
}
