#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>

using Items = std::vector<int>;

bool less(int i, int j) {
    std::cout << "? " << i << ' ' << j << std::endl;
    int yes = 0;
    std::cin >> yes;
    return yes != 0;
}

Items sorted(Items a) {
    if (a.size() < 4) return std::stable_sort(a.begin(), a.end(), less), a;
    const int pivot = sorted({a.front(), a[a.size() / 2], a.back()})[1];
    Items low, high;
    for (const int x : a) {
        if (x != pivot) (less(x, pivot) ? low : high).push_back(x);
    }
    (low = sorted(low)).push_back(pivot);
    for (const int x : sorted(high)) low.push_back(x);
    return low;
}

int main() {
    int n = 0;
    std::cin >> n;
    Items a(n);
    std::iota(a.begin(), a.end(), 0);
    std::stable_sort(a.begin(), a.end(), less);
    std::cout << '!';
    for (const int x : a) std::cout << ' ' << x;
    std::cout << std::endl;
}
