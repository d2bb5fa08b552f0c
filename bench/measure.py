"""Runs a command, and prints its exit status, wall time, CPU time and peak memory as JSON.

CPU time covers every process that the command starts, even one that it never waits for.
Peak memory is that of the largest single process. Node offers neither figure for a child.
"""

import ctypes
import json
import os
import resource
import subprocess
import sys
import time

PR_SET_CHILD_SUBREAPER = 36
if sys.platform == "linux":
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


# A launcher such as pyenv's has run children of its own in this process.
cpu_before = children_cpu()
started = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
wall = time.perf_counter() - started
try:
    while True:
        os.wait()
except ChildProcessError:
    pass

cpu = children_cpu() - cpu_before
peak_bytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps({"status": status, "wall": wall, "cpu": cpu, "peakMb": peak_bytes / 1e6}))
