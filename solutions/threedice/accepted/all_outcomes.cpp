// Tries all 216 throws.
#include <cstdio>

int main() {
    int red = 0;
    int black = 0;
    if (std::scanf("%d %d", &red, &black) != 2) return 1;

    bool possible = false;
    for (int outcome = 0; outcome < 216; ++outcome) {
        int pips[2] = {0, 0};
        for (int die = 0, rest = outcome; die < 3; ++die, rest /= 6) {
            const int face = rest % 6 + 1;
            pips[face == 1 || face == 4 ? 0 : 1] += face;
        }
        possible = possible || (pips[0] == red && pips[1] == black);
    }
    std::puts(possible ? "Yes" : "No");
}
