"""Runs a command and appends its wall time, CPU time and peak memory to stderr. Node cannot ask for a child's usage."""

import json
import os
import sys
import time

start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
cost = {
    "wall": (time.perf_counter() - start) * 1000,
    "cpu": (usage.ru_utime + usage.ru_stime) * 1000,
    "megabytes": usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
    "status": os.waitstatus_to_exitcode(status),
}
print("\n" + json.dumps(cost), file=sys.stderr)
