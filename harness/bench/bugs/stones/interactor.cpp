// Players take 1, 3 or 4 stones in turn, and who cannot move loses. Choose a side, and win.
#include <vector>

#include "spar.hpp"

int main(int argc, char** argv) {
    spar::Judge judge(argc, argv);
    auto n = judge.hidden("n", 1, 200);
    judge.send(n);
    for (bool mine = judge.read_choice("side", {"first", "second"}) == "second";; mine = !mine) {
        if (n == 0 && mine) judge.accept();
        if (n == 0) judge.reject("you have no move");
        std::vector<spar::Int> moves;
        for (const int take : {1, 3, 4}) {
            if (take <= n) moves.push_back(take);
        }
        const auto take = mine ? spar::pick_one(moves) : judge.read_int("take", 1, moves.back());
        if (take == 2) judge.reject("2 is no move");
        n -= take;
        if (mine) judge.send(take);
    }
}
