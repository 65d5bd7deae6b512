// Make the chosen pile the largest, force an arithmetic progression, then name its difference.
#include <cstdlib>
#include <iostream>

int main() {
    long long piles[3];
    std::cin >> piles[0] >> piles[1] >> piles[2];
    std::cout << "First" << std::endl;

    long long y = 10'000'000'000;
    for (int turn = 1;; ++turn) {
        std::cout << y << std::endl;
        int pile = 0;
        if (!(std::cin >> pile) || pile <= 0) return 0;
        piles[pile - 1] += y;
        const long long one = piles[pile % 3];
        const long long other = piles[(pile + 1) % 3];
        y = turn == 1 ? 2 * piles[pile - 1] - one - other : std::abs(one - other);
    }
}
