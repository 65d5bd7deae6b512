// Waits for the reply to a query that it never flushed.
#include <chrono>
#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::cerr.tie(nullptr);
    int value = 0;
    std::cin >> value;
    std::cout << "1\n";
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    std::cerr << "stalled at " << now / std::chrono::milliseconds(1) << '\n';
    std::cin >> value;
}
