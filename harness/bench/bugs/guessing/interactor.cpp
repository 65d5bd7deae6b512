// Find a number from 1 to n with at most 30 questions of the form "is it at least x?".
#include "spar.hpp"

int main(int argc, char** argv) {
    spar::Judge judge(argc, argv);
    const auto n = judge.hidden("n", 1, 1000000000);
    const auto secret = judge.hidden("secret", 1, n);
    judge.send(n);
    spar::Budget queries("queries", 30);
    while (judge.read_choice("kind", {"?", "!"}) == "?") {
        queries.spend();
        judge.send(secret >= judge.read_int("x", 1, n));
    }
    if (judge.read_int("x", 1, n) != secret) judge.reject("it was ", secret);
    judge.accept();
}
