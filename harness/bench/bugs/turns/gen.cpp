// Whether the way through three points turns left, turns right or goes straight.
#include "spar.hpp"

int main() { spar::print(spar::pick_array(6, -1000000000, 1000000000)); }
