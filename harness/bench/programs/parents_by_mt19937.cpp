// The generator of parents_by_picks.cpp, as it is written without the SDK.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int argc, char** argv) {
    std::mt19937 dice(argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 0);
    std::puts("200001");
    for (int v = 2; v <= 200'001; ++v) {
        std::printf("%d %d\n", std::uniform_int_distribution<int>(1, v - 1)(dice), v);
    }
}
