"""Waits for the reply to a query that it never flushed."""

import os
import sys

sys.stdin.readline()
print(1)
now = os.fstat(os.open("now", os.O_CREAT)).st_mtime_ns
print("stalled at", now // 1000000, file=sys.stderr)
sys.stdin.readline()
