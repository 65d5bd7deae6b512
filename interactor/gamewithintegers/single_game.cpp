// A generator with t = 1, so that `explore --bound 1000` covers every n.
#include "spar.hpp"

int main() {
    spar::print(1);
    spar::print(spar::pick(1, 1000));
}
