#include <cstdio>

int main() {
    int lo = 1, hi = 0, yes = 0;
    if (std::scanf("%d", &hi) != 1) return 1;
    while (lo < hi) {
        const int mid = lo + (hi - lo + 1) / 2;
        std::printf("? %d\n", mid);
        std::fflush(stdout);
        if (std::scanf("%d", &yes) != 1) return 0;
        yes != 0 ? lo = mid : hi = mid - 1;
    }
    std::printf("! %d\n", lo);
}
