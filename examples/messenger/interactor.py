"""A communication problem: the solution runs twice, and the judge keeps its state."""

import spar

judge = spar.Judge()
x = judge.hidden("x", 0, 15)
judge.send("encode", x)
bits = list(judge.read_string("the message", 7, "01"))

judge.restart()
damaged = spar.pick(0, 7)  # 7 leaves the message whole
if damaged < 7:
    bits[damaged] = "1" if bits[damaged] == "0" else "0"
judge.send("decode", "".join(bits))
if judge.read_int("x", 0, 15) != x:
    judge.reject("the number was ", x)
judge.accept()
