// The largest sum of one or more neighbouring values. Replace this problem with yours.
#include <algorithm>
#include <climits>
#include <iostream>

int main() {
    int n = 0;
    std::cin >> n;
    long long best = LLONG_MIN;
    long long ending_here = 0;
    for (long long value = 0; n > 0 && std::cin >> value; --n) {
        ending_here = std::max(ending_here + value, value);
        best = std::max(best, ending_here);
    }
    std::cout << best << '\n';
}
