// For each number, how many divisors it has.
#include "spar.hpp"

int main() {
    const auto t = spar::pick(1, 10);
    spar::print(t);
    spar::print(spar::pick_array(t, 1, 1000000000));
}
