"""Time the checks and the engines beside their fastest peers, and print a Markdown table.

    python benchmarks/speed.py                        every row
    python benchmarks/speed.py check_linkage ward     the rows that hold all these words
    python benchmarks/speed.py --list

The peers are fastcluster, scikit-learn and quitefastmst. Every answer timed is also verified.
"""

import argparse
import os
import platform
import sys
import time
import tracemalloc
from importlib.metadata import version

from speed_rows import all_rows

HEADINGS = ["Job", "Input", "Ours (s)", "CPU (s)", "Peak (MB)", "Peer", "Peer (s)", "Ratio", "Target"]
PATIENCE = 1.0  # seconds after which a measure is not repeated


def timed(work):
    """The least wall time of up to three runs, and the CPU time of that run."""
    runs = []
    while len(runs) < 3 and sum(wall for wall, _ in runs) < PATIENCE:
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        runs.append((time.perf_counter() - wall, time.process_time() - cpu))
    return min(runs)


def traced(work):
    """The result, and the most megabytes that Python and NumPy held for it."""
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def measured(row, peer_seconds):
    job = row.prepare()
    answer, peak = traced(job.work)
    if not job.is_right(answer):
        sys.exit(f"{row.job} on {row.input} gave a wrong answer: {answer}")
    wall, cpu = timed(job.work)
    cells = [row.job, row.input, f"{wall:.3f}", f"{cpu:.3f}", f"{peak:.0f}"]
    if job.peer is None:
        return [*cells, "", "", "", ""]
    if job.peer.key not in peer_seconds:
        peer_seconds[job.peer.key] = job.peer.factor * min(timed(way)[0] for way in job.peer.ways)
    ratio = peer_seconds[job.peer.key] / wall
    target = "" if row.target is None else f"{row.target:g}× {'met' if ratio >= row.target else 'MISSED'}"
    return [*cells, job.peer.name, f"{peer_seconds[job.peer.key]:.3f}", f"{ratio:.1f}×", target]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("words", nargs="*", help="keep the rows whose job or input holds each of them")
    parser.add_argument("--list", action="store_true", help="name the rows, and run none")
    options = parser.parse_args()
    rows = [row for row in all_rows() if all(word in f"{row.job} {row.input}" for word in options.words)]
    if not rows:
        parser.error("no row holds all these words: see --list")
    if options.list:
        print(*(f"{row.job}: {row.input}" for row in rows), sep="\n")
        return
    libraries = ", ".join(
        f"{name} {version(name)}" for name in ("numpy", "scipy", "fastcluster", "scikit-learn")
    )
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, {libraries}\n")
    print("|", " | ".join(HEADINGS), "|\n" + "|---" * len(HEADINGS) + "|")
    peer_seconds = {}
    for row in rows:
        print("|", " | ".join(measured(row, peer_seconds)), "|", flush=True)


if __name__ == "__main__":
    main()
