// The fewest steps between opposite corners of a grid, over dots, or -1.
#include "spar.hpp"

int main() {
    const auto rows = spar::pick(1, 30);
    const auto columns = spar::pick(1, 30);
    spar::print(rows, columns);
    for (int i = 0; i < rows; ++i) spar::print(spar::pick_string(columns, ".#"));
}
