"""What this kernel can confine. It is asked directly, so that a broken spar cannot skip a test."""

import ctypes
import os
import subprocess
from pathlib import Path

import pytest

LANDLOCK_CREATE_RULESET = 444  # the same on every architecture that spar runs on
ASK_VERSION = 1


def landlock_version():
    arguments = map(ctypes.c_long, (LANDLOCK_CREATE_RULESET, 0, 0, ASK_VERSION))
    return max(0, ctypes.CDLL(None).syscall(*arguments))


def landlock_stops_signals():
    return landlock_version() >= 6


def as_user(user):
    """Options for subprocess."""
    return {} if user == os.geteuid() else {"user": user, "group": user}


def has_namespaces(user):
    own_users = ["--user", "--map-root-user"] if user else []
    command = ["unshare", *own_users, "--pid", "--fork", "--mount-proc", "true"]
    return subprocess.run(command, capture_output=True, cwd="/", **as_user(user)).returncode == 0


def require_containment(user=os.geteuid()):
    if landlock_version() == 0:
        pytest.skip("this kernel lacks Landlock")
    if not Path("/proc/sys/kernel/seccomp/actions_avail").exists():
        pytest.skip("this kernel lacks seccomp filters")
    if not landlock_stops_signals() and not has_namespaces(user):
        pytest.skip("this kernel lacks a way to confine signals")
