#include "spar.hpp"

int main() {
    spar::Validator test;
    test.read_int("A", 0, 100);
    test.read_int("B", 0, 100);
    test.accept();
}
