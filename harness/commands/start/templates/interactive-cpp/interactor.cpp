// Guess the number: the solution is told n, and has 10 guesses at a secret in 1..n.
// Replace this game with yours.
#include "spar.hpp"

int main(int argc, char** argv) {
    spar::Judge judge(argc, argv);
    // Hidden values come from the test; with no test, spar draws them, and shrinks them.
    const auto n = judge.hidden("n", 1, 1000);
    const auto secret = judge.hidden("secret", 1, n);
    judge.note("secret", secret);
    judge.send(n);

    // Where several replies are legal, choose with spar::pick(lo, hi), the strongest at lo.
    for (spar::Budget guesses("guesses", 10);;) {
        const auto guess = judge.read_int("guess", 1, n);
        guesses.spend();
        judge.send(guess == secret ? "=" : guess < secret ? "<" : ">");
        if (guess == secret) judge.accept();
    }
}
