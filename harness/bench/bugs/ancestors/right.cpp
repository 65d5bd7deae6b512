#include <iostream>
#include <vector>

int main() {
    constexpr int levels = 17;
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n = 0, q = 0;
    std::cin >> n >> q;
    std::vector<std::vector<int>> up(levels, std::vector<int>(n + 1));
    for (int v = 2; v <= n; ++v) std::cin >> up[0][v];
    for (int j = 1; j < levels; ++j) {
        for (int v = 1; v <= n; ++v) up[j][v] = up[j - 1][up[j - 1][v]];
    }
    for (int v = 0, k = 0; q-- > 0 && std::cin >> v >> k;) {
        for (int j = 0; j < levels; ++j) v = (k >> j & 1) != 0 ? up[j][v] : v;
        std::cout << v << '\n';
    }
}
