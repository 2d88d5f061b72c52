"""Runs a command with its output in a file, and prints its status, time and peak memory as JSON.

Usage: python bench/speed/cost.py OUTPUT_FILE COMMAND...
"""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path

if __name__ == "__main__":
    with Path(sys.argv[1]).open("wb") as output:
        start = time.perf_counter()
        status = subprocess.run(sys.argv[2:], stdout=output, check=False).returncode
        seconds = time.perf_counter() - start
    kilobytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(json.dumps({"status": status, "seconds": seconds, "peakMegabytes": kilobytes * 1024 / 1e6}))
