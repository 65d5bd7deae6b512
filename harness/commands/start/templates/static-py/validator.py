"""Checks a test against the statement, down to its spaces and line ends."""

import spar

test = spar.StrictValidator()
n = test.read_int("n", 1, 200_000)
test.read_line_end()
test.read_array("a", n, -(10**9), 10**9)
test.accept()
