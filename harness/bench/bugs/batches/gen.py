"""Each of n jobs of size a needs a / k batches, rounded up. Print the most, then all of them."""

import spar

n = spar.pick(1, 100)
spar.print(n, spar.pick(1, 10**18))
spar.print(spar.pick_array(n, 1, 10**18))
