// Several rounds in one game, each on its own tree.
#include "spar.hpp"

namespace {

struct Round {
    spar::Int n;
    spar::Edges edges;
    spar::Int treasure;
};

// For each vertex, its neighbour toward the treasure; 0 at the treasure itself.
spar::Ints signposts(const Round& round) {
    spar::Ints toward(round.n + 1, -1);
    toward[round.treasure] = 0;
    for (int pass = 1; pass < round.n; ++pass) {
        for (const auto& [u, v] : round.edges) {
            if (toward[u] < 0 && toward[v] >= 0) toward[u] = v;
            if (toward[v] < 0 && toward[u] >= 0) toward[v] = u;
        }
    }
    return toward;
}

void play(spar::Judge& judge, const Round& round) {
    judge.send(round.n);
    for (const auto& edge : round.edges) judge.send(edge);
    judge.note("edge", round.edges);
    judge.note("treasure", round.treasure);

    int allowed = 0;
    while ((1 << allowed) <= round.n) ++allowed;
    spar::Budget digs("digs", allowed);
    const auto toward = signposts(round);
    for (spar::Int reply = -1; reply != 0;) {
        reply = toward[judge.read_int("vertex", 1, round.n)];
        digs.spend();
        judge.send(reply);
    }
}

}  // namespace

int main(int argc, char** argv) {
    spar::Judge judge(argc, argv);
    // All rounds are drawn first, so that the test is whole even if the first round is lost.
    std::vector<Round> rounds(judge.hidden("t", 1, 10));
    for (Round& round : rounds) {
        judge.hidden_line_end();
        round.n = judge.hidden("n", 1, 100);
        round.edges = judge.hidden_tree("edge", round.n);
        round.treasure = judge.hidden("treasure", 1, round.n);
    }
    judge.send(rounds.size());
    for (const Round& round : rounds) play(judge, round);
    judge.accept();
}
