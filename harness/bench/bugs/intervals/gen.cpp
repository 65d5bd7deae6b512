// How many integers lie in at least one of the intervals.
#include "spar.hpp"

int main() {
    const auto n = spar::pick(1, 100000);
    spar::print(n);
    for (int i = 0; i < n; ++i) {
        const auto l = spar::pick(-1000000000, 1000000000);
        spar::print(l, spar::pick(l, 1000000000));
    }
}
