// A hidden permutation and a query budget.
#include "spar.hpp"

int main(int argc, char** argv) {
    spar::Judge judge(argc, argv);
    const auto n = judge.hidden("n", 1, 100);
    const auto p = judge.hidden_permutation("p", n);
    judge.send(n);

    int bits = 0;
    while ((1 << bits) < n) ++bits;
    spar::Budget queries("queries", n * bits);
    while (judge.read_choice("the move", {"?", "!"}) == "?") {
        queries.spend();
        const auto pair = judge.read_distinct("index", 2, 1, n);
        judge.send(p[pair[0] - 1] < p[pair[1] - 1] ? "<" : ">");
    }
    if (judge.read_permutation("answer", n) != p) judge.reject("the permutation was ", p);
    judge.accept("queries used: ", queries.used());
}
