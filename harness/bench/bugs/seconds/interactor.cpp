// Find the second greatest of a hidden permutation with at most n + 5 comparisons.
#include "spar.hpp"

int main(int argc, char** argv) {
    spar::Judge judge(argc, argv);
    const auto n = judge.hidden("n", 2, 100);
    const auto p = judge.hidden_permutation("p", n);
    judge.send(n);
    spar::Budget queries("queries", n + 5);
    while (judge.read_choice("kind", {"?", "!"}) == "?") {
        queries.spend();
        const auto i = judge.read_int("i", 0, n - 1);
        judge.send(p[i] < p[judge.read_int("j", 0, n - 1)]);
    }
    if (p[judge.read_int("i", 0, n - 1)] != n - 1) judge.reject("not the second");
    judge.accept();
}
