// How many proper prefixes of a string are suffixes too.
#include "spar.hpp"

int main() { spar::print(spar::pick_string(spar::pick(1, 5000))); }
