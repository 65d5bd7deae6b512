// A hidden function of 1..n rises to one peak, then falls. Find it in at most 40 queries.
#include <algorithm>

#include "spar.hpp"

int main(int argc, char** argv) {
    spar::Judge judge(argc, argv);
    const auto n = judge.hidden("n", 1, 1000000);
    const auto peak = judge.hidden("peak", 1, n);
    const auto rise = judge.hidden("rise", 1, 1000);
    const auto fall = judge.hidden("fall", 1, 1000);
    judge.send(n);
    spar::Budget queries("queries", 40);
    while (judge.read_choice("kind", {"?", "!"}) == "?") {
        queries.spend();
        const auto x = judge.read_int("x", 1, n);
        judge.send(1000000000 + std::min(rise * (x - peak), fall * (peak - x)));
    }
    if (judge.read_int("x", 1, n) != peak) judge.reject("not the peak");
    judge.accept();
}
