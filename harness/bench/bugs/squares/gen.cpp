// How many squares lie from l to r.
#include "spar.hpp"

int main() {
    const auto l = spar::pick(1, 1000000000000000000);
    spar::print(l, spar::pick(l, 1000000000000000000));
}
