#include "spar.hpp"

int main() {
    spar::StrictValidator test;
    test.read_int("A", 0, 100);
    test.read_int("B", 0, 100);
    test.accept();
}
