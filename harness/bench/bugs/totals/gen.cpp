// The sum of each range, modulo 1000000007.
#include "spar.hpp"

int main() {
    const auto n = spar::pick(1, 1000);
    const auto q = spar::pick(1, 1000);
    spar::print(n, q);
    spar::print(spar::pick_array(n, 0, 1000000000));
    for (int i = 0; i < q; ++i) {
        const auto l = spar::pick(1, n);
        spar::print(l, spar::pick(l, n));
    }
}
