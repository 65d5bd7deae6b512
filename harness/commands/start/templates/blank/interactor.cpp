#include "spar.hpp"

int main(int argc, char** argv) {
    spar::Judge judge(argc, argv);
    // Write the statement's judge here. For example:
    //
    //   const auto n = judge.hidden("n", 1, 100);  // drawn, shrunk and saved by spar
    //   const auto p = judge.hidden_permutation("p", n);
    //   judge.send(n);
    //   spar::Budget queries("queries", 2 * n);
    //   while (judge.read_choice("the move", {"?", "!"}) == "?") {
    //       queries.spend();
    //       judge.send(p[judge.read_int("i", 1, n) - 1]);
    //   }
    //   if (judge.read_permutation("answer", n) != p) judge.reject("p was ", p);
    //   judge.accept();
    judge.fail("the interactor is still to be written");
}
