#include <cstdio>
#include <vector>

int main() {
    constexpr int top = 31623;
    std::vector<char> composite(top);
    std::vector<int> primes;
    for (int p = 2; p < top; ++p) {
        if (composite[p] != 0) continue;
        primes.push_back(p);
        for (int m = p * p; m < top; m += p) composite[m] = 1;
    }
    int t = 0, x = 0;
    if (std::scanf("%d", &t) != 1) return 1;
    while (t-- > 0 && std::scanf("%d", &x) == 1) {
        int count = 1;
        for (const int p : primes) {
            if (p * p > x) break;
            int power = 0;
            for (; x % p == 0; x /= p) ++power;
            count *= power + 1;
        }
        std::printf("%d\n", x > 1 ? 2 * count : count);
    }
}
