// The reachability table, written like a knapsack: it lets a die be left out.
#include <cstdio>

bool reachable[4][107][107];

int main() {
    int red = 0;
    int black = 0;
    if (std::scanf("%d %d", &red, &black) != 2) return 1;

    reachable[0][0][0] = true;
    for (int dice = 0; dice < 3; ++dice) {
        for (int r = 0; r <= red; ++r) {
            for (int b = 0; b <= black; ++b) {
                if (!reachable[dice][r][b]) continue;
                reachable[dice + 1][r][b] = true;
                for (int face = 1; face <= 6; ++face) {
                    const bool is_red = face == 1 || face == 4;
                    reachable[dice + 1][is_red ? r + face : r][is_red ? b : b + face] = true;
                }
            }
        }
    }
    std::puts(reachable[3][red][black] ? "Yes" : "No");
}
