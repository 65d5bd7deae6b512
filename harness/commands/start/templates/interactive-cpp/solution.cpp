#include <iostream>

int main() {
    int lo = 1;
    int hi = 0;
    std::cin >> hi;
    for (char reply = 0; reply != '=' && std::cin;) {
        const int guess = (lo + hi) / 2;
        std::cout << guess << std::endl;  // endl flushes
        std::cin >> reply;
        if (reply == '<') lo = guess + 1;
        if (reply == '>') hi = guess - 1;
    }
}
