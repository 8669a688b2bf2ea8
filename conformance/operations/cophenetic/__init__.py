"""The height at which each two points first share a cluster."""

from ....spec import hierarchy
from ...cases import Cases, draws
from ...cases.arguments import MERGES
from ..core import answers
from ..core.marking import Marking, Shelf
from ..core.operation import Operation
from .mistakes import MISTAKES

READY_MADE = (
    Shelf("scipy.cluster", "fcluster|cut_tree|cophenet|cophenetic_distances"),
    Shelf("stats", "cutree|cophenetic", language="r"),
)

OPERATION = Operation(
    name="cophenetic",
    summary="the height at which each two points first share a cluster",
    arguments=(MERGES,),
    answer=answers.TABLE,
    check=hierarchy.check_cophenetic,
    clauses=(hierarchy.WELL_FORMED, hierarchy.LEAST_CLASS, hierarchy.PRECISION),
    marked=(hierarchy.LEAST_CLASS,),
    marking=Marking(ready_made=READY_MADE),
    cases=Cases(draw=lambda rng, space: {"merges": draws.merges(rng, space)}),
    mistakes=MISTAKES,
)
