"""Time the checks and the engines beside their fastest peers, and print Markdown tables.

    python benchmarks/speed.py                        every row
    python benchmarks/speed.py targets                one table
    python benchmarks/speed.py hardest --runs 2       another, in under four minutes
    python benchmarks/speed.py check_linkage ward     the rows that hold all these words
    python benchmarks/speed.py --list

The peers are fastcluster, scikit-learn, quitefastmst and kmedoids. Every answer timed is also verified.
A ratio is the peer's time over ours. The peak is what Python and NumPy allocate beyond the input.
"""

import argparse
import os
import platform
import sys
import time
import tracemalloc
from importlib.metadata import version

from speed_tables import TABLES

HEADINGS = ["Job", "Input", "Ours (s)", "CPU (s)", "Peak (MB)", "Peer", "Peer (s)", "Ratio", "Target"]
LIBRARIES = ["numpy", "numba", "scipy", "fastcluster", "scikit-learn", "quitefastmst", "kmedoids"]
PATIENCE = 4.0  # seconds after which a measure is not repeated again
LONG = 8.0  # seconds of a run that is not repeated at all: touching fresh memory is a small part of it


def timed(work, most_runs):
    """The least wall time of a few runs, and the CPU time of that run."""
    runs = []
    while len(runs) < most_runs and sum(wall for wall, _ in runs) < (PATIENCE if runs[1:] else LONG):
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


def measured(row, peer_seconds, most_runs):
    job = row.prepare()
    wall, cpu = timed(job.work, most_runs)
    answer, peak = traced(job.work)
    if not job.is_right(answer):
        sys.exit(f"{row.job} on {row.input} gave a wrong answer: {answer}")
    cells = [row.job, row.input, f"{wall:#.3g}", f"{cpu:#.3g}", f"{peak:.0f}"]
    if job.peer is None:
        return [*cells, "", "", "", target(row, wall, peak, None)]
    if job.peer.key not in peer_seconds:
        peer_seconds[job.peer.key] = job.peer.factor * min(timed(way, most_runs)[0] for way in job.peer.ways)
    peer = peer_seconds[job.peer.key]
    return [*cells, job.peer.name, f"{peer:.3f}", f"{peer / wall:.2f}×", target(row, wall, peak, peer)]


def target(row, wall, peak, peer):
    if row.target and peer:
        goal, is_met = f"{row.target:g}×", peer >= row.target * wall
    elif row.most_seconds:
        goal, is_met = f"{row.most_seconds:g} s", wall <= row.most_seconds
    elif row.most_megabytes:
        goal, is_met = f"{row.most_megabytes:,} MB", peak <= row.most_megabytes
    else:
        return ""
    return f"{goal} {'met' if is_met else 'MISSED'}"


def chosen_tables(words):
    def is_chosen(title, row):
        return all(word.lower() in f"{title} {row.job} {row.input}".lower() for word in words)

    tables = {title: [row for row in rows() if is_chosen(title, row)] for title, rows in TABLES.items()}
    return {title: rows for title, rows in tables.items() if rows}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("words", nargs="*", help="keep the rows whose table, job or input holds each of them")
    parser.add_argument("--list", action="store_true", help="name the rows, and run none")
    parser.add_argument("--runs", type=int, default=5, help="the most runs of each job; the fastest counts")
    options = parser.parse_args()
    if not (tables := chosen_tables(options.words)):
        parser.error("no row holds all these words: see --list")
    if options.list:
        print(*(f"{title}: {row.job}: {row.input}" for title in tables for row in tables[title]), sep="\n")
        return
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, {libraries}")
    peer_seconds = {}
    for title, rows in tables.items():
        print(f"\n## {title}\n\n|", " | ".join(HEADINGS), "|\n" + "|---" * len(HEADINGS) + "|")
        for row in rows:
            print("|", " | ".join(measured(row, peer_seconds, options.runs)), "|", flush=True)


if __name__ == "__main__":
    main()
