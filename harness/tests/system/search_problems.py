"""Tiny problems for the tests of stress, explore and merge."""

from conftest import ROOT

INTEGER_GAME = ROOT / "solutions" / "integergame"
THREE_TURNS = INTEGER_GAME / "accepted" / "three_turns.cpp"

# Prints the greatest of n numbers, after doing EXTRA with them.
GREATEST = r"""
    #include <stdio.h>
    #include <stdlib.h>
    #include <sys/auxv.h>
    #include <sys/random.h>
    int main(void) {
        long n = 0, best = 0, x = 0;
        if (scanf("%ld", &n) != 1) return 9;
        for (long i = 0; i < n && scanf("%ld", &x) == 1; ++i) best = x > best ? x : best;
        EXTRA;
        printf("%ld\n", best);
    }
"""

PICKING_GENERATOR = """
    import spar
    n = spar.pick(1, 20)
    spar.print(n)
    spar.print(spar.pick_array(n, 1, 1000))
"""

SEEDED_GENERATOR = r"""
    #include <stdio.h>
    #include <stdlib.h>
    int main(int argc, char** argv) {
        srand(atoi(argv[argc - 1]));
        int n = 5 + rand() % 20;
        printf("%d\n", n);
        while (n--) printf("%d%c", 1 + rand() % 1000, n ? ' ' : '\n');
    }
"""

VALIDATOR = r"""
    #include <stdio.h>
    int main(void) {
        long n = 0, x = 0;
        if (scanf("%ld", &n) != 1 || n < 2) return puts("n is too small"), 1;
        while (scanf("%ld", &x) == 1) n -= x >= 1 && x <= 1000 ? 1 : 99;
        return n != 0;
    }
"""

# Sends a hidden number, then three bits of its own choice; each must come back.
ECHO_JUDGE = """
    import spar
    judge = spar.Judge()
    n = judge.hidden("n", 1, 1000)
    {assumption}
    for turn in range(4):
        sent = spar.pick(0, 1) if turn else n
        judge.send(sent)
        if judge.read_int("echo", 0, 9999) != sent:
            judge.reject("that is not ", sent)
    judge.accept()
"""

# `seen` holds the hidden number and the bits so far, as the digits of one number.
ECHOER = r"""
    #include <stdio.h>
    #include <sys/random.h>
    int main(void) {
        long x = 0, seen = 0;
        for (int turn = 0; turn < 4 && scanf("%ld", &x) == 1; ++turn) {
            unsigned noise = 0;
            seen = seen * 10 + x;
            EXTRA;
            printf("%*ld\n", (int)(noise % 1000), x);
            fflush(stdout);
        }
    }
"""


def write_greatest(spar, extra="", generator="gen.py"):
    """Leaves a.c, and a reference and a generator that spar finds by their names."""
    spar.write("brute.c", GREATEST.replace("EXTRA", ""))
    spar.write("a.c", GREATEST.replace("EXTRA", extra))
    spar.write(generator, PICKING_GENERATOR if generator.endswith(".py") else SEEDED_GENERATOR)


def write_echo(spar, extra="", assumption=""):
    spar.write("interactor.py", ECHO_JUDGE.format(assumption=assumption))
    spar.write("a.c", ECHOER.replace("EXTRA", extra))


def essence(report):
    """A report without what depends on the machine's speed or on files already there."""
    measured = {"cpu_ms", "wall_ms", "memory_kib", "cpu_us", "seconds", "transcript", "repeat",
                "slowest_accepted", "time_advice"}
    if isinstance(report, dict):
        return {key: essence(value) for key, value in report.items() if key not in measured}
    return [essence(item) for item in report] if isinstance(report, list) else report
