// How often the first string occurs in the second.
#include "spar.hpp"

int main() {
    const auto n = spar::pick(1, 300000);
    spar::print(spar::pick_string(spar::pick(1, n)));
    spar::print(spar::pick_string(n));
}
