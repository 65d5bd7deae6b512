#include <iostream>

bool wins(int n) { return n % 7 != 0 && n % 7 != 2; }

int main() {
    int n = 0;
    std::cin >> n;
    bool mine = wins(n);
    std::cout << (mine ? "first" : "second") << std::endl;
    for (int take = 0; n > 0; n -= take, mine = !mine) {
        if (!mine) {
            if (!(std::cin >> take)) break;
            continue;
        }
        take = 1;
        for (const int other : {3, 4}) {
            if (other <= n && !wins(n - other)) take = other;
        }
        std::cout << take << std::endl;
    }
}
