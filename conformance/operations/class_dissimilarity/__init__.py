"""The dissimilarity of two clusters."""

from numpy.random import Generator

from ....spec import class_dissimilarity
from ....spec.core.space import Space
from ...cases import Case, Cases
from ...cases.arguments import DATA, WEIGHTS, Coordinates, Linkage, Members
from ...cases.case import Arguments
from ..core import answers
from ..core.operation import Operation
from ..core.variants import Step
from .marking import PairMarking
from .mistakes import MISTAKES, WITHOUT_HISTORY


def _two_clusters(rng: Generator, space: Space) -> Arguments:
    members = rng.permutation(space.n)[: rng.integers(max(2, space.n - 2), space.n + 1)].tolist()
    split = rng.integers(1, len(members))
    return {"a": members[:split], "b": members[split:]}


def _two_tables(case: Case) -> list[Arguments]:
    points, a, b = (case.arguments[name] for name in ("points", "a", "b"))
    return [{"first": points[a], "second": points[b]}]


TWO_TABLES = Step((Coordinates("first"), Coordinates("second")), _two_tables, instead_of=("points", "a", "b"))

OPERATION = Operation(
    name="class_dissimilarity",
    summary="the dissimilarity of two clusters",
    arguments=(*DATA, Members("a"), Members("b"), Linkage("method", WITHOUT_HISTORY), WEIGHTS),
    answer=answers.NUMBER,
    check=class_dissimilarity.check_class_dissimilarity,
    clauses=(class_dissimilarity.WELL_FORMED, class_dissimilarity.VALUE, class_dissimilarity.PRECISION),
    marked=(class_dissimilarity.VALUE,),
    marking=PairMarking(),
    cases=Cases(draw=_two_clusters, rounds=1),
    mistakes=MISTAKES,
    steps=(TWO_TABLES,),
)
