"""No valid answer may be rejected:  python -m tools.false_alarms [CASES] [SEED] [OPERATION ...]

Each case is a tie-heavy, scaled or weighted input, answered by a right program on shuffled rows.
With no operation named, most cases are linkages. Otherwise each named one gets that many cases.
best_partitions, starts and early_stops name the trials of k-means and its relatives.
The cases go in turn down the replay and each scan that large inputs take.
"""

import argparse
import sys

from tools.false_alarms.search import search


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=int, default=100_000)
    parser.add_argument("seed", nargs="?", type=int, default=0)
    parser.add_argument("operations", nargs="*", default=[None])
    options, rejected = parser.parse_args(), 0
    for name in options.operations:
        tally, alarms = search(options.cases, options.seed, name)
        for alarm in alarms[:10]:
            print(alarm)
        for (source, status), count in sorted(tally.items()):
            print(f"{source:24} {status:10} {count}")
        print(
            f"{name or 'all'}: {options.cases} cases, {tally.total()} answers, {len(alarms)} rejected",
            flush=True,
        )
        rejected += len(alarms)
    sys.exit(bool(rejected))


if __name__ == "__main__":
    main()
