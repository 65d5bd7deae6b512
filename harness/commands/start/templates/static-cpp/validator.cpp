// Checks a test against the statement, down to its spaces and line ends.
#include "spar.hpp"

int main() {
    spar::StrictValidator test;
    const auto n = test.read_int("n", 1, 200'000);
    test.read_line_end();
    test.read_array("a", n, -1'000'000'000, 1'000'000'000);
    test.accept();
}
