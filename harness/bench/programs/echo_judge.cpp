// Sends the number of queries in the test, then repeats each query.
#include <cstdio>

int main(int argc, char** argv) {
    std::FILE* test = argc > 1 ? std::fopen(argv[1], "r") : nullptr;
    int queries = 0;
    if (test == nullptr || std::fscanf(test, "%d", &queries) != 1) return 3;
    for (int value = queries, left = queries;; --left) {
        std::printf("%d\n", value);
        std::fflush(stdout);
        if (left == 0) return 0;
        if (std::scanf("%d", &value) != 1) return 1;
    }
}
