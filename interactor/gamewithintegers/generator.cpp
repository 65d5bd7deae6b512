#include "spar.hpp"

int main() {
    const auto games = spar::pick(1, 100);
    spar::print(games);
    for (const auto n : spar::pick_array(games, 1, 1000)) spar::print(n);
}
