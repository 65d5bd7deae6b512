#include <cstdio>
#include <vector>

int main() {
    constexpr int mod = 1000000007;
    int n = 0, q = 0, l = 0, r = 0;
    if (std::scanf("%d %d", &n, &q) != 2) return 1;
    std::vector<int> before(n + 1);
    for (int i = 1; i <= n && std::scanf("%d", &before[i]) == 1; ++i) {
        before[i] = (before[i] + before[i - 1]) % mod;
    }
    while (q-- > 0 && std::scanf("%d %d", &l, &r) == 2) {
        int sum = before[r] - before[l - 1] + mod;
        if (sum >= mod) sum -= mod;
        std::printf("%d\n", sum);
    }
}
