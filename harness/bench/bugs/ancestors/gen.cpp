// A tree by its parents; then for each query, the k-th ancestor of v, or 0.
#include "spar.hpp"

int main() {
    const auto n = spar::pick(2, 100000);
    const auto q = spar::pick(1, 100000);
    spar::print(n, q);
    for (int v = 2; v <= n; ++v) spar::print(spar::pick(1, v - 1));
    for (int i = 0; i < q; ++i) {
        const auto v = spar::pick(1, n);
        spar::print(v, spar::pick(1, n));
    }
}
