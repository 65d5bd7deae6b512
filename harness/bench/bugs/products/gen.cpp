// For each item, the product of all the others, modulo 998244353.
#include "spar.hpp"

int main() {
    const auto n = spar::pick(1, 1000);
    spar::print(n);
    spar::print(spar::pick_array(n, 1, 1000000000));
}
