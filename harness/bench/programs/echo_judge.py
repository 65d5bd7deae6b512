"""Sends the number of queries in the test, then repeats each query."""

import spar

judge = spar.Judge()
queries = judge.hidden("queries", 1, 10**9)
judge.send(queries)
for _ in range(queries):
    judge.send(judge.read_int("query", 0, 10**9))
judge.accept()
