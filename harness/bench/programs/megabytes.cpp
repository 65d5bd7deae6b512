// Prints that many megabytes of numbers, at next to no cost of its own.
#include <cstdio>
#include <string>

int main() {
    int megabytes = 0;
    if (std::scanf("%d", &megabytes) != 1) return 1;
    std::string block;
    for (int number = 0; number < 10'000; ++number) {
        block += std::to_string(100'000'000 + number * 7919) + (number % 10 == 9 ? '\n' : ' ');
    }
    for (int left = 10 * megabytes; left > 0; --left) {
        std::fwrite(block.data(), 1, block.size(), stdout);
    }
}
