#include <cstdio>
#include <utility>
#include <vector>

int main() {
    int n = 0, m = 0, u = 0, v = 0;
    if (std::scanf("%d %d", &n, &m) != 2) return 1;
    std::vector<int> parent(n + 1), size(n + 1, 1);
    while (m-- > 0 && std::scanf("%d %d", &u, &v) == 2) {
        while (parent[u] != 0) u = parent[u];
        while (parent[v] != 0) v = parent[v];
        if (size[u] > size[v]) std::swap(u, v);
        if (u != v) parent[u] = v, size[v] += size[u];
        std::printf("%d\n", size[v]);
    }
}
