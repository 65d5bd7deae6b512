#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n = 0;
    std::cin >> n;
    std::vector<int> a(n), best(n, 1);
    for (int i = 0; i < n; ++i) {
        std::cin >> a[i];
        for (int j = 0; j < i; ++j) {
            if (a[j] < a[i]) best[i] = std::max(best[i], best[j] + 1);
        }
    }
    std::cout << *std::max_element(best.begin(), best.end()) << '\n';
}
