// An opponent from the rules: it lists the legal moves, and the SDK finds the winning ones.
#include "spar.hpp"

using Piles = std::pair<spar::Int, spar::Int>;

// A move is named by the piles that it leaves.
spar::Pairs moves(Piles piles) {
    const auto [a, b] = piles;
    spar::Pairs all;
    for (int k = 1; k <= a; ++k) all.emplace_back(a - k, b);
    for (int k = 1; k <= b; ++k) all.emplace_back(a, b - k);
    for (int k = 1; k <= a && k <= b; ++k) all.emplace_back(a - k, b - k);
    return all;
}

int main(int argc, char** argv) {
    spar::Judge judge(argc, argv);
    const Piles start{judge.hidden("a", 1, 50), judge.hidden("b", 1, 50)};
    judge.send(start);
    spar::Opponent game(start, moves, [](Piles, Piles left) { return left; });
    bool judges_turn = judge.read_choice("the role", {"First", "Second"}) == "Second";
    for (; !game.over(); judges_turn = !judges_turn) {
        judges_turn ? judge.send(game.reply())
                    : game.play({judge.read_int("a", 0, 50), judge.read_int("b", 0, 50)});
    }
    judges_turn ? judge.accept() : judge.reject("the judge took the last stone");
}
