// The greatest value of items that weigh at most w together.
#include "spar.hpp"

int main() {
    const auto n = spar::pick(1, 100);
    const auto w = spar::pick(1, 1000);
    spar::print(n, w);
    spar::print(spar::pick_array(n, 1, w));
    spar::print(spar::pick_array(n, 1, 1000000000));
}
