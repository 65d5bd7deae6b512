#include <array>
#include <iostream>
#include <vector>

int main() {
    constexpr long long far = 1e18;
    int n = 0, m = 0;
    std::cin >> n >> m;
    std::vector<std::array<int, 3>> edges(m);
    for (auto& [u, v, w] : edges) std::cin >> u >> v >> w;
    std::vector<long long> d(n + 1, far);
    d[1] = 0;
    bool changed = true;
    for (int round = 0; changed && round < n; ++round) {
        changed = false;
        for (const auto& [u, v, w] : edges) {
            if (d[u] == far || d[u] + w >= d[v]) continue;
            d[v] = d[u] + w;
            changed = true;
        }
    }
    for (int v = 1; v <= n; ++v) std::cout << (d[v] == far ? -1 : d[v]) << '\n';
}
