// After each new edge, the size of the component of its ends.
#include "spar.hpp"

int main() {
    const auto n = spar::pick(1, 200000);
    const auto m = spar::pick(1, 200000);
    spar::print(n, m);
    for (int i = 0; i < m; ++i) {
        const auto u = spar::pick(1, n);
        spar::print(u, spar::pick(1, n));
    }
}
