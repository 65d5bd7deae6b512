// First wins at once unless 3 divides n; then Second undoes each move.
#include <cstdio>

int main() {
    int games = 0;
    if (std::scanf("%d", &games) != 1) return 1;
    for (int n = 0; games > 0 && std::scanf("%d", &n) == 1; --games) {
        std::puts(n % 3 == 0 ? "Second" : "First");
    }
}
