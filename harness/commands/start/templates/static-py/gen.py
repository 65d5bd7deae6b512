"""Prints one test. Make every choice with a pick, so that spar can shrink a failing test."""

import spar

n = spar.pick(1, 20)
spar.print(n)
spar.print(spar.pick_array(n, -(10**9), 10**9))
