#include <cmath>
#include <iostream>

long long root(long long x) {
    auto r = static_cast<long long>(std::sqrt(static_cast<double>(x)));
    while (r * r > x) --r;
    while ((r + 1) * (r + 1) <= x) ++r;
    return r;
}

int main() {
    long long l = 0, r = 0;
    std::cin >> l >> r;
    std::cout << root(r) - root(l - 1) << '\n';
}
