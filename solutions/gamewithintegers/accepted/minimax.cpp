// The reference: plays out all ten moves, and assumes nothing about the answer.
#include <cstdio>

namespace {

bool first_wins(int n, int moves_made) {
    if (moves_made % 2 == 1 && n % 3 == 0) return true;
    if (moves_made == 10) return false;
    const bool up = first_wins(n + 1, moves_made + 1);
    const bool down = first_wins(n - 1, moves_made + 1);
    return moves_made % 2 == 0 ? up || down : up && down;
}

}  // namespace

int main() {
    int games = 0;
    if (std::scanf("%d", &games) != 1) return 1;
    for (int n = 0; games > 0 && std::scanf("%d", &n) == 1; --games) {
        std::puts(first_wins(n, 0) ? "First" : "Second");
    }
}
