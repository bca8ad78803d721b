"""`make bench`, or `make bench ARGS="engine files"` for some of the groups."""

import os
import platform
import sys

from benchmarks import engine_speed, files, load

GROUPS = {"engine": engine_speed.run, "files": files.run, "load": load.run}

if unknown := set(sys.argv[1:]) - set(GROUPS):
    sys.exit(f"No such group: {', '.join(unknown)}. Choose from {', '.join(GROUPS)}.")
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or GROUPS:
    print(f"\n[{name}]")
    if name == "engine" or sys.platform == "linux":
        GROUPS[name]()
    else:
        print("Left out: this group reads /proc, so it needs Linux.")
