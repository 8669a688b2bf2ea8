"""Other ways to combine runs."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ....spec.core.arrays import Floats, Integers
from ....spec.core.wording import Sentence
from ..core.mistakes import Formula, Symptom


def _by_key(key: Callable[[Integers], Any]) -> Callable[[Integers], list[str]]:
    """`key` takes the labels of one point, and gives what is compared in their place."""
    return lambda labelings: [str(np.array(key(labels)).tolist()) for labels in labelings.T]


def _by_share(is_enough: Callable[[Floats], Any]) -> Callable[[Integers], Integers | None]:
    def labels(labelings: Integers) -> Integers | None:
        together = is_enough(np.mean([np.equal.outer(run, run) for run in labelings], axis=0))
        # Where that is no equivalence, programs differ in how they make it one.
        return together.argmax(axis=1) if ((together @ together) == together).all() else None

    return labels


def _only_joins(answer: Integers, labelings: Integers) -> bool:
    return len(set(zip(answer, *labelings, strict=True))) == len(set(zip(*labelings, strict=True)))


def _packed(labels: Integers) -> int:
    return sum(int(label) * 10**place for place, label in enumerate(labels))


PACKED = Sentence(
    "it packs a point's labels as the digits of one number, which fails with more than ten clusters"
)
KEYS: list[tuple[Sentence, Callable[[Integers], Any]]] = [
    (Sentence("it uses only the first run"), lambda labels: labels[0]),
    (Sentence("it uses only the last run"), lambda labels: labels[-1]),
    (Sentence("it uses only the first two runs"), lambda labels: labels[:2]),
    (Sentence("it leaves out the last run"), lambda labels: labels[:-1]),
    (Sentence("it leaves out the first run"), lambda labels: labels[1:]),
    (Sentence("it adds up a point's labels, and different labels may have one sum"), np.sum),
    (Sentence("it forgets which run gave which label"), np.sort),
    (Sentence("it forgets which run gave which label"), np.unique),
    (
        Sentence("it gives each point its most frequent label, though each run names its clusters freely"),
        lambda labels: np.bincount(labels).argmax(),
    ),
    (
        Sentence("it joins the labels as text with no separator: 1, 11 and 11, 1 look alike"),
        lambda labels: "".join(map(str, labels)),
    ),
    (PACKED, _packed),
    (PACKED, lambda labels: _packed(labels[::-1])),
]
MOST = Sentence("it groups points that share a cluster in most runs, not in every run")

MISTAKES = (
    *(Formula(said, _by_key(key)) for said, key in KEYS),
    Formula(
        Sentence("it groups points that share a cluster in some run, not in every run"),
        _by_share(lambda share: share > 0),
    ),
    Formula(MOST, _by_share(lambda share: share > 0.5)),
    Formula(MOST, _by_share(lambda share: share >= 0.5)),
    Symptom(Sentence("it never splits a strong form, but joins some that differ"), _only_joins),
)
