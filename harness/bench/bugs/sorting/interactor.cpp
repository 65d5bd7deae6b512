// Sort a hidden permutation with at most 400 comparisons.
#include "spar.hpp"

int main(int argc, char** argv) {
    spar::Judge judge(argc, argv);
    const auto n = judge.hidden("n", 1, 40);
    const auto p = judge.hidden_permutation("p", n);
    judge.send(n);
    spar::Budget queries("queries", 400);
    while (judge.read_choice("kind", {"?", "!"}) == "?") {
        queries.spend();
        const auto i = judge.read_int("i", 0, n - 1);
        judge.send(p[i] < p[judge.read_int("j", 0, n - 1)]);
    }
    for (int rank = 1; rank <= n; ++rank) {
        if (p[judge.read_int("i", 0, n - 1)] != rank) judge.reject("out of order");
    }
    judge.accept();
}
