// The height of a tree, from vertex 1.
#include "spar.hpp"

int main() {
    const auto n = spar::pick(1, 5000);
    spar::print(n);
    for (const auto& edge : spar::pick_tree(n)) spar::print(edge);
}
