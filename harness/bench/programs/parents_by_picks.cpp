// 200,000 single picks, each with its own range. parents_by_mt19937.cpp is its baseline.
#include "spar.hpp"

int main() {
    spar::print(200'001);
    for (int v = 2; v <= 200'001; ++v) spar::print(spar::pick(1, v - 1), v);
}
