// Works out each winner of Game with Integers itself, so it needs no answer file.
#include "spar.hpp"

int main(int argc, char** argv) {
    spar::Checker checker(argc, argv);
    const auto games = checker.input.read_int("t", 1, 100);
    for (int game = 1; game <= games; ++game) {
        const auto n = checker.input.read_int("n", 1, 1000);
        const std::string name = "the winner of game " + std::to_string(game);
        const std::string given = checker.output.read_choice(name, {"First", "Second"});
        const char* winner = n % 3 == 0 ? "Second" : "First";
        if (given != winner) {
            checker.reject("game ", game, ", n = ", n, ": expected ", winner, ", got ", given);
        }
    }
    checker.accept();
}
