"""Tiny problems and solutions for the tests of `spar run` and its reporters."""

import re

# Doubles its input, except that a test can tell it how to go wrong.
DOUBLE = r"""
    #include <stdio.h>
    #include <stdlib.h>
    #include <time.h>
    #include <unistd.h>
    int main(void) {
        char how[16] = "";
        long n = 0;
        if (scanf("%ld %15s", &n, how) < 1) return 9;
        if (how[0] == 'w') ++n;
        if (how[0] == 'c') { fputs("about to crash\n", stderr); abort(); }
        if (how[0] == 'b') while (clock() < n * (CLOCKS_PER_SEC / 1000)) {}
        if (how[0] == 's') sleep(n);
        printf("%ld\n", 2 * n);
    }
"""

ALWAYS_RIGHT = r"""
    #include <stdio.h>
    int main(void) {
        long n = 0;
        if (scanf("%ld", &n) == 1) printf("%ld\n", 2 * n);
    }
"""

ECHO = r"""
    #include <stdio.h>
    int main(void) {
        for (int c; (c = getchar()) != EOF;) putchar(c);
    }
"""

# Sends three numbers and wants each back, doubled.
SDK_JUDGE = """
    import spar
    judge = spar.Judge()
    n = judge.hidden("n", 1, 1000)
    {assumption}
    for step in range(3):
        judge.send(n + step)
        if judge.read_int("double", 0, 9999) != 2 * (n + step):
            judge.reject("not the double of ", n + step)
    judge.accept()
"""

# Answers three numbers; from `slip` on, wrongly.
TALKER = r"""
    #include <stdio.h>
    int main(void) {
        long n = 0;
        for (int step = 0; step < 3 && scanf("%ld", &n) == 1; ++step) {
            printf("%ld\n", 2 * n + (step >= SLIP));
            fflush(stdout);
        }
    }
"""


def write_tests(spar, inputs):
    """Each input starts with a number, and its answer is the double."""
    if not isinstance(inputs, dict):
        inputs = dict(enumerate(inputs, 1))
    for name, text in inputs.items():
        spar.write(f"t/{name}.in", f"{text}\n")
        spar.write(f"t/{name}.ans", f"{2 * int(str(text).split()[0])}\n")


def static_problem(spar, inputs):
    """Gives the arguments that judge a.c on these tests."""
    spar.write("a.c", DOUBLE)
    write_tests(spar, inputs)
    return ["run", "a.c", "--tests", "t"]


def interactive_problem(spar, slip=3, assumption=""):
    spar.write("judge.py", SDK_JUDGE.format(assumption=assumption))
    spar.write("a.c", TALKER.replace("SLIP", str(slip)))
    return ["run", "a.c", "--interactor", "judge.py"]


def steady(text):
    """The text with every measurement, and the padding before it, made the same."""
    text = re.sub(r" +\d+(\.\d+)? (ms|s)\b", " TIME", text)
    text = re.sub(r" +\d+(\.\d+)? MiB", " MEMORY", text)
    return re.sub(r" +time +memory", " time memory", text)
