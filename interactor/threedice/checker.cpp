// Works out Three Dice's answer itself, so it needs no answer file.
#include "spar.hpp"

namespace {

// Three faces that show `red` and `black` pips in all; empty if there are none.
spar::Ints throw_showing(spar::Int red, spar::Int black, int dice = 3) {
    for (int face = 1; face <= 6; ++face) {
        const bool is_red = face == 1 || face == 4;
        const auto red_left = red - (is_red ? face : 0);
        const auto black_left = black - (is_red ? 0 : face);
        if (dice == 1) {
            if (red_left == 0 && black_left == 0) return {face};
        } else if (auto faces = throw_showing(red_left, black_left, dice - 1); !faces.empty()) {
            faces.push_back(face);
            return faces;
        }
    }
    return {};
}

}  // namespace

int main(int argc, char** argv) {
    spar::Checker checker(argc, argv);
    const auto red = checker.input.read_int("A", 0, 100);
    const auto black = checker.input.read_int("B", 0, 100);
    const auto faces = throw_showing(red, black);

    const bool yes = checker.output.read_choice("the answer", {"Yes", "No"}) == "Yes";
    if (yes && faces.empty()) {
        checker.reject("expected No: no throw shows ", red, " red and ", black, " black pips");
    }
    if (!yes && !faces.empty()) checker.reject("expected Yes: throw ", faces);
    checker.accept();
}
