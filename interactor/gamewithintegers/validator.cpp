#include "spar.hpp"

int main() {
    spar::StrictValidator test;
    const auto games = test.read_int("t", 1, 100);
    for (int game = 0; game < games; ++game) {
        test.read_line_end();
        test.read_int("n", 1, 1000);
    }
    test.accept();
}
