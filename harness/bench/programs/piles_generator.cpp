// Three distinct piles from a seed: the generator that goes with a shell loop.
#include <cstdio>
#include <cstdlib>
#include <random>
#include <set>

int main(int argc, char** argv) {
    std::mt19937 dice(argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 0);
    std::set<unsigned long> piles;
    while (piles.size() < 3) piles.insert(1 + dice() % 1'000'000'000);
    for (const unsigned long pile : piles) std::printf("%lu ", pile);
    std::puts("");
}
