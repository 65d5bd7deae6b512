// How many subarrays have the sum k.
#include "spar.hpp"

int main() {
    const auto n = spar::pick(1, 200000);
    spar::print(n, spar::pick(-1000000000, 1000000000));
    spar::print(spar::pick_array(n, -1000000000, 1000000000));
}
