// The reference: slow, and plainly right.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n = 0;
    std::cin >> n;
    std::vector<long long> values(n);
    for (auto& value : values) std::cin >> value;

    long long best = values[0];
    for (int from = 0; from < n; ++from) {
        long long sum = 0;
        for (int to = from; to < n; ++to) {
            sum += values[to];
            best = std::max(best, sum);
        }
    }
    std::cout << best << '\n';
}
