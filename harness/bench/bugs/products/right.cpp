#include <iostream>
#include <vector>

constexpr long long mod = 998244353;

long long power(long long base, long long exponent) {
    long long result = 1;
    for (; exponent > 0; exponent /= 2, base = base * base % mod) {
        if (exponent % 2 == 1) result = result * base % mod;
    }
    return result;
}

int main() {
    int n = 0, zeros = 0;
    std::cin >> n;
    std::vector<long long> a(n);
    long long product = 1;
    for (auto& x : a) {
        std::cin >> x;
        x %= mod;
        zeros += x == 0;
        product = product * (x == 0 ? 1 : x) % mod;
    }
    for (const auto x : a) {
        if (zeros > 0) std::cout << (zeros == 1 && x == 0 ? product : 0) << '\n';
        if (zeros == 0) std::cout << product * power(x, mod - 2) % mod << '\n';
    }
}
