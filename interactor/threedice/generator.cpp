#include "spar.hpp"

int main() {
    const auto red = spar::pick(0, 100);
    const auto black = spar::pick(0, 100);
    spar::print(red, black);
}
