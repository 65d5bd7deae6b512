// Names the difference of the first two piles that were not just chosen. It beats an opponent
// who moves at random, and never one who looks a single move ahead.
#include <cstdlib>
#include <iostream>

int main() {
    long long piles[3];
    std::cin >> piles[0] >> piles[1] >> piles[2];
    std::cout << "First" << std::endl;

    for (int pile = 0;;) {
        const long long y =
            std::abs(piles[pile == 1 ? 1 : 0] - piles[pile == 1 || pile == 2 ? 2 : 1]);
        std::cout << y << std::endl;
        if (!(std::cin >> pile) || pile <= 0) return 0;
        piles[pile - 1] += y;
    }
}
