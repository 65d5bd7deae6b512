// Asks as many queries as it is told to.
#include <cstdio>

int main() {
    int queries = 0;
    if (std::scanf("%d", &queries) != 1) return 1;
    for (int query = 0, reply = 0; query < queries; ++query) {
        std::printf("%d\n", query);
        std::fflush(stdout);
        if (std::scanf("%d", &reply) != 1 || reply != query) return 1;
    }
}
