// For judges that check tests apart from the interactor, as an exported package's do.
#include "spar.hpp"
#include "strategy.hpp"

int main() {
    spar::StrictValidator test;
    test.read_distinct("piles", 3, 1, integergame::most_start);
    test.accept();
}
