"""The clusters after the first n−k merges, where tied rows may be reordered."""

from numpy.random import Generator

from ....spec import cut
from ....spec.core.space import Space
from ...cases import Cases, draws
from ...cases.arguments import MERGES, K
from ...cases.case import Arguments
from ..cophenetic import READY_MADE
from ..core import answers
from ..core.marking import Marking
from ..core.operation import Operation
from .mistakes import MISTAKES


def _dendrogram_and_k(rng: Generator, space: Space) -> Arguments:
    return {"merges": draws.merges(rng, space), "k": draws.cluster_count(rng, space.n)}


OPERATION = Operation(
    name="cut",
    summary="the clusters after the first n−k merges, where tied rows may be reordered",
    arguments=(MERGES, K),
    answer=answers.PARTITION,
    check=cut.check_cut,
    clauses=(cut.WELL_FORMED, cut.CLASS_COUNT, cut.FIRST_MERGES),
    marked=(cut.FIRST_MERGES,),
    marking=Marking(ready_made=READY_MADE),
    cases=Cases(draw=_dendrogram_and_k, rounds=5),
    mistakes=MISTAKES,
)
