// Distances from vertex 1 in a directed graph, or -1.
#include "spar.hpp"

int main() {
    const auto n = spar::pick(2, 100);
    const auto m = spar::pick(1, 200);
    spar::print(n, m);
    for (int i = 0; i < m; ++i) {
        const auto from = spar::pick(1, n);
        const auto to = spar::pick(1, n);
        spar::print(from, to, spar::pick(1, 1000000000));
    }
}
