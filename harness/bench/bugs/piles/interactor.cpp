// Nim on three piles. Choose a side, and take the last stone.
#include <vector>

#include "spar.hpp"

int main(int argc, char** argv) {
    spar::Judge judge(argc, argv);
    auto piles = judge.hidden_array("piles", 3, 1, 1000);
    judge.send(piles);
    for (bool mine = judge.read_choice("side", {"first", "second"}) == "second";; mine = !mine) {
        std::vector<spar::Int> open;
        for (int i = 0; i < 3; ++i) {
            if (piles[i] > 0) open.push_back(i);
        }
        if (open.empty() && mine) judge.accept();
        if (open.empty()) judge.reject("you have no move");
        const auto i = mine ? spar::pick_one(open) : judge.read_int("pile", 0, 2);
        piles[i] = mine ? spar::pick(0, piles[i] - 1) : judge.read_int("left", 0, piles[i] - 1);
        if (mine) judge.send(i, piles[i]);
    }
}
