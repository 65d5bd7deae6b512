#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

int main() {
    using Interval = std::pair<int, int>;
    int n = 0;
    if (std::scanf("%d", &n) != 1) return 1;
    std::vector<Interval> all(n);
    for (auto& [l, r] : all) {
        if (std::scanf("%d %d", &l, &r) != 2) return 1;
    }
    std::sort(all.begin(), all.end(), [](Interval a, Interval b) { return a.first < b.first; });
    long long count = 0, done = -1000000001;
    for (const auto& [l, r] : all) {
        if (r > done) count += r - std::max<long long>(l - 1, done);
        done = std::max<long long>(done, r);
    }
    std::printf("%lld\n", count);
}
