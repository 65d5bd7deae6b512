// A case of 200,000 picks. array_by_mt19937.cpp is its baseline.
#include "spar.hpp"

int main() {
    spar::print(200'000);
    spar::print(spar::pick_array(200'000, 1, 1'000'000'000));
}
