#include <cstdio>

int a[3];

int balance() { return a[0] ^ a[1] ^ a[2]; }

int main() {
    if (std::scanf("%d %d %d", &a[0], &a[1], &a[2]) != 3) return 1;
    bool mine = balance() != 0;
    std::puts(mine ? "first" : "second");
    for (int i = 0, left = 0; a[0] + a[1] + a[2] > 0; a[i] = left, mine = !mine) {
        std::fflush(stdout);
        if (!mine) {
            if (std::scanf("%d %d", &i, &left) != 2) break;
            continue;
        }
        i = a[0] > 0 ? 0 : a[1] > 0 ? 1 : 2;
        left = a[i] - 1;
        for (int j = 0; j < 3; ++j) {
            if ((a[j] ^ balance()) < a[j]) i = j, left = a[j] ^ balance();
        }
        std::printf("%d %d\n", i, left);
    }
}
