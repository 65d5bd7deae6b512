// The generator of array_by_picks.cpp, as it is written without the SDK.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int argc, char** argv) {
    std::mt19937 dice(argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 0);
    std::uniform_int_distribution<int> value(1, 1'000'000'000);
    std::puts("200000");
    for (int left = 200'000; left > 0; --left) std::printf(left > 1 ? "%d " : "%d\n", value(dice));
}
