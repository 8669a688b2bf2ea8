"""The sixteen operations: what an engine may name, and which check judges its answer."""

import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .. import spec
from ..spec import CLAUSES, Clause, Verdict
from ..spec.methods import METHODS

DATA = ("points", "dissimilarity", "metric")
OPTIONS = ("metric", "weights", "seed")  # an engine may leave these unnamed


@dataclass(frozen=True)
class Operation:
    name: str
    arguments: tuple[str, ...]
    check: Callable[..., Verdict]  # takes the answer, then the arguments by name
    theorems: Callable[..., Verdict] | None = None
    borrowed: tuple[str, ...] = ()  # clauses from other chapters
    methods: tuple[str, ...] = ()
    rounds: int = 4  # of the families, in a default run
    is_linear: bool = False  # cheap enough for a thousand objects
    has_reals: bool = True  # rather than only labels or whole numbers

    @property
    def form(self) -> Clause:
        return CLAUSES[f"{self.name}.well-formed"]

    @property
    def clauses(self) -> list[Clause]:
        """The definition first, then what follows from it, and precision last."""
        own = [id for id in CLAUSES if id.startswith(f"{self.name}.") and id != "linkage.median-condition"]
        return [
            CLAUSES[id] for id in sorted([*own, *self.borrowed], key=lambda id: id.endswith(".precision"))
        ]


def _check_kmeans(answer: Any, points: Any, centers: Any = None, seed: Any = None, **rest: Any) -> Verdict:
    if not isinstance(answer, list | tuple) or len(answer) not in (2, 3):
        form = CLAUSES["kmeans.well-formed"]
        return Verdict.of([form.fails("{answer} is not (centers, labels)", answer=reprlib.repr(answer))])
    return spec.check_kmeans(points, *answer, starts=centers, **rest)


def _check_count(answer: Any, n: int, k: int, conventions: Any) -> Verdict:
    """Other languages send large integers as strings of digits."""
    is_digits = isinstance(answer, str) and answer.isdecimal() and len(answer) < 4000
    return spec.check_partition_count(int(answer) if is_digits else answer, n, k)


def _check_forms(answer: Any, labelings: Any, conventions: Any) -> Verdict:
    return spec.check_strong_forms(answer, labelings)


AXIOMS = (
    "dissimilarity.non-negative",
    "dissimilarity.zero-diagonal",
    "dissimilarity.symmetry",
    "distance.separation",
    "distance.triangle",
)

OPERATIONS = {
    operation.name: operation
    for operation in (
        Operation("distances", ("points", "metric"), spec.check_distances, borrowed=AXIOMS),
        Operation("shortest_paths", ("dissimilarity",), spec.check_shortest_paths, rounds=2),
        Operation(
            "spanning_tree", DATA, spec.check_spanning_tree, spec.check_spanning_tree_theorem, rounds=5
        ),
        Operation("subdominant", DATA, spec.check_subdominant, borrowed=("ultrametric.inequality",)),
        Operation(
            "class_dissimilarity",
            (*DATA, "a", "b", "method", "weights"),
            spec.check_class_dissimilarity,
            methods=tuple(name for name, method in METHODS.items() if not method.uses_history),
            rounds=1,
        ),
        Operation(
            "linkage",
            (*DATA, "method", "weights"),
            spec.check_linkage,
            spec.check_linkage_theorems,
            methods=tuple(METHODS),
            rounds=5,
        ),
        Operation(
            "linkage_labels",
            (*DATA, "method", "k", "weights"),
            spec.check_linkage_labels,
            methods=tuple(METHODS),
            rounds=3,
            has_reals=False,
        ),
        Operation("cophenetic", ("merges",), spec.check_cophenetic),
        Operation("cut", ("merges", "k"), spec.check_cut, rounds=5, has_reals=False),
        Operation("centroids", ("points", "labels", "weights"), spec.check_centroids, is_linear=True),
        Operation(
            "assign", ("points", "centers", "metric"), spec.check_assign, is_linear=True, has_reals=False
        ),
        Operation("inertia", ("points", "labels", "weights"), spec.check_inertia, is_linear=True),
        Operation("kmeans", ("points", "centers", "k", "seed", "weights"), _check_kmeans, rounds=10),
        Operation("leader", (*DATA, "radius"), spec.check_leader, rounds=5, has_reals=False),
        Operation("strong_forms", ("labelings",), _check_forms, rounds=3, has_reals=False),
        Operation("partition_count", ("n", "k"), _check_count, has_reals=False),
    )
}
