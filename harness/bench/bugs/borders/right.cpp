#include <iostream>
#include <string>

int main() {
    std::string s;
    std::cin >> s;
    const std::size_t n = s.size();
    unsigned long long prefix = 0, suffix = 0, power = 1;
    int count = 0;
    for (std::size_t k = 1; k < n; ++k, power *= 131) {
        prefix = prefix * 131 + s[k - 1];
        suffix += power * s[n - k];
        if (prefix == suffix && s.compare(0, k, s, n - k, k) == 0) ++count;
    }
    std::cout << count << '\n';
}
