// Prints one test. Make every choice with a pick, so that spar can shrink a failing test.
#include "spar.hpp"

int main() {
    const auto n = spar::pick(1, 20);
    spar::print(n);
    spar::print(spar::pick_array(n, -1'000'000'000, 1'000'000'000));
}
