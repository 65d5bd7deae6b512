// The right plan, but its moves never leave the output buffer.
#include <cstdio>
#include <cstdlib>

int main() {
    long long piles[3];
    if (std::scanf("%lld %lld %lld", &piles[0], &piles[1], &piles[2]) != 3) return 1;
    std::printf("First\n");

    long long y = 10'000'000'000;
    for (int turn = 1;; ++turn) {
        std::printf("%lld\n", y);
        int pile = 0;
        if (std::scanf("%d", &pile) != 1 || pile <= 0) return 0;
        piles[pile - 1] += y;
        const long long one = piles[pile % 3];
        const long long other = piles[(pile + 1) % 3];
        y = turn == 1 ? 2 * piles[pile - 1] - one - other : std::llabs(one - other);
    }
}
