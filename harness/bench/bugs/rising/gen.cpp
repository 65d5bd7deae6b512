// The length of the longest increasing subsequence.
#include "spar.hpp"

int main() {
    const auto n = spar::pick(1, 300);
    spar::print(n);
    spar::print(spar::pick_array(n, 1, 1000000000));
}
