#include <iostream>
#include <map>
#include <unordered_map>

int main() {
    std::ios::sync_with_stdio(false);
    long long n = 0, k = 0, sum = 0;
    long long count = 0;
    std::cin >> n >> k;
    std::map<long long, int> seen{{0, 1}};
    for (int x = 0; n-- > 0 && std::cin >> x; ++seen[sum]) {
        sum += x;
        if (const auto found = seen.find(sum - k); found != seen.end()) count += found->second;
    }
    std::cout << count << '\n';
}
