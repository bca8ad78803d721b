"""`make bench`, or `make bench ARGS="engine files"` for some of the groups."""

import os
import platform
import sys

from benchmarks import (
    bursts,
    collatz_range,
    crowds,
    databases,
    engine_speed,
    files,
    load,
    sandbox,
    trace_speed,
    variants,
)

ANYWHERE = {
    "engine": engine_speed,
    "ranges": collatz_range,
    "variants": variants,
    "trace": trace_speed,
}
GROUPS = {
    **ANYWHERE,
    "files": files,
    "load": load,
    "bursts": bursts,
    "crowds": crowds,
    "sandbox": sandbox,
    "databases": databases,
}

if sys.argv[1:] == ["--list"]:
    print(*GROUPS)
    sys.exit()
if unknown := set(sys.argv[1:]) - set(GROUPS):
    sys.exit(f"No such group: {', '.join(unknown)}. Choose from {', '.join(GROUPS)}.")
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or GROUPS:
    print(f"\n[{name}]")
    if name in ANYWHERE or sys.platform == "linux":
        GROUPS[name].run()
    else:
        print("Left out: this group reads /proc, so it needs Linux.")
