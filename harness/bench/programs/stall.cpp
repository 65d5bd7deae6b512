// Waits for the reply to a query that it never flushed.
#include <fcntl.h>
#include <sys/stat.h>

#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::cerr.tie(nullptr);
    int value = 0;
    std::cin >> value;
    std::cout << "1\n";
    struct stat file {};
    if (fstat(creat("now", 0600), &file) != 0) return 1;
    const timespec now = file.st_mtim;
    std::cerr << "stalled at " << now.tv_sec * 1000 + now.tv_nsec / 1000000 << '\n';
    std::cin >> value;
}
