"""Waits for the reply to a query that it never flushed."""

import sys
import time

sys.stdin.readline()
print(1)
print("stalled at", int(time.time() * 1000), file=sys.stderr)
sys.stdin.readline()
