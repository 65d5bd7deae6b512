#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

int main() {
    using Item = std::pair<long long, long long>;
    int n = 0, w = 0;
    if (std::scanf("%d %d", &n, &w) != 2) return 1;
    std::vector<Item> items(n);
    for (Item& item : items) n -= std::scanf("%lld", &item.first);
    for (Item& item : items) n -= std::scanf("%lld", &item.second);
    std::sort(items.begin(), items.end(),
              [](Item a, Item b) { return a.second * b.first > b.second * a.first; });
    std::vector<long long> best(w + 1);
    int left_out = 0;
    for (const auto& [weight, value] : items) {
        const long long before = best[w];
        for (int room = w; room >= weight; --room) {
            best[room] = std::max(best[room], best[room - weight] + value);
        }
        left_out = best[w] == before ? left_out + 1 : 0;
        if (left_out == 100) break;
    }
    std::printf("%lld\n", best[w]);
}
