// The right plan in 32 bits: the second move wraps around when the piles are far apart.
#include <cstdint>
#include <iostream>

int main() {
    std::uint32_t piles[3];
    std::cin >> piles[0] >> piles[1] >> piles[2];
    std::cout << "First" << std::endl;

    std::uint32_t y = 1'000'000'000;
    for (int turn = 1;; ++turn) {
        std::cout << static_cast<std::int32_t>(y) << std::endl;
        int pile = 0;
        if (!(std::cin >> pile) || pile <= 0) return 0;
        piles[pile - 1] += y;
        const std::uint32_t one = piles[pile % 3];
        const std::uint32_t other = piles[(pile + 1) % 3];
        const std::uint32_t gap = one < other ? other - one : one - other;
        y = turn == 1 ? 2 * piles[pile - 1] - one - other : gap;
    }
}
