"""How often a run is right about mechanical mutants of right programs: `python -m tools.verdicts --help`.

An exact oracle labels each mutant. Each gets the default run's cases, up to 40 points, under three seeds.
What is said of it is a prediction, which the oracle checks on inputs of its own.
"""

import argparse
import random
import sys
from collections import Counter
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from clusterspec.conformance.cases import suite
from clusterspec.conformance.diagnosis import diagnose
from clusterspec.conformance.run.findings import findings, plainest
from tests.conformance.in_process import InProcess

from .mutants import Mutant, mutants
from .oracle import Oracle
from .predictions import is_true
from .subject import Subject

PROGRAMS = Path(__file__).resolve().parents[2] / "tests/miniatures/plain"
SEEDS = (0, 1, 2)
LARGEST = 40


class Outcome(NamedTuple):
    mutant: Mutant
    is_wrong: bool
    is_caught: list[bool]  # under each seed
    sentences: list[str | None]
    kinds: list[str]
    truths: dict[str, bool | None]  # None where the oracle cannot check a sentence

    @property
    def faults(self):
        found = {
            "missed": self.is_wrong and not all(self.is_caught),
            "false alarm": not self.is_wrong and any(self.is_caught),
            "false sentence": False in self.truths.values(),
            "unchecked sentence": None in self.truths.values(),
            "sentence changes with the seed": len(set(self.sentences)) > 1,
        }
        return [name for name, is_found in found.items() if is_found]


def measure(mutant):
    subject = Subject(mutant.source, (PROGRAMS / f"{mutant.program}.py").read_text())
    is_wrong, is_caught, diagnoses = subject.is_wrong(), [], []
    for seed in SEEDS:
        cases = suite(subject.engine.operation, seed)
        examination = subject.engine.examined(
            case for case in cases if case.method == subject.method and case.size <= LARGEST
        )
        failed = [trial for finding in findings(examination) for trial in finding.failed]
        is_caught.append(bool(failed))
        # The run may find an input that the oracle did not think of.
        is_wrong = is_wrong or (bool(failed) and subject.is_wrong_in(plainest(failed)))
        diagnoses.append(diagnose(examination, subject.method) if failed else None)
    sentences = [each and str(each.sentence) for each in diagnoses]
    truths = {said: is_true(said, subject) for said in set(sentences) if said}
    return Outcome(mutant, is_wrong, is_caught, sentences, [each.kind for each in diagnoses if each], truths)


def chosen(pattern="*", sample=None, seed=0):
    paths = [path for path in sorted(PROGRAMS.glob("*.py")) if fnmatch(path.stem, pattern)]
    paths = [path for path in paths if hasattr(Oracle, InProcess(path.read_text()).operation.name)]
    every = [mutant for path in paths for mutant in mutants(path.stem, path.read_text())]
    return every if sample is None else sorted(random.Random(seed).sample(every, min(sample, len(every))))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "programs", nargs="?", default="*", help="a name in tests/miniatures/plain, or a glob"
    )
    parser.add_argument("--sample", type=int, help="only so many mutants")
    parser.add_argument("--seed", type=int, default=0, help="of the sample")
    parser.add_argument("--all", action="store_true", help="print every mutant, not only those with a fault")
    options = parser.parse_args()
    outcomes = []
    for mutant in chosen(options.programs, options.sample, options.seed):
        outcomes.append(outcome := measure(mutant))
        if outcome.faults or options.all:
            print(f"{mutant.program}: {mutant.change}  {outcome.faults or ''}")
            for said in dict.fromkeys(outcome.sentences):
                print(f"    {said}  [{outcome.truths.get(said)}]", flush=True)
    wrong = [outcome for outcome in outcomes if outcome.is_wrong]
    faults = Counter(fault for outcome in outcomes for fault in outcome.faults)
    steady = sum(len(set(outcome.sentences)) == 1 for outcome in wrong)
    programs = len({outcome.mutant.program for outcome in outcomes})
    print(f"{len(outcomes)} mutants of {programs} programs, {len(wrong)} of them wrong")
    for name in ("missed", "false alarm", "false sentence", "unchecked sentence"):
        print(f"{name}: {faults[name]}")
    print(f"the same sentence under {len(SEEDS)} seeds: {steady} of {len(wrong)}")
    print("what was said:", dict(Counter(kind for outcome in wrong for kind in outcome.kinds[:1])))
    sys.exit(bool(faults["missed"] or faults["false alarm"] or faults["false sentence"]))


if __name__ == "__main__":
    main()
