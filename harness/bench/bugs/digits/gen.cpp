// How many digits n has in base b.
#include "spar.hpp"

int main() {
    const auto n = spar::pick(1, 1000000000);
    spar::print(n, spar::pick(2, 1000));
}
