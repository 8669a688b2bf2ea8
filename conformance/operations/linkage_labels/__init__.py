"""The k clusters that some valid run of a linkage reaches."""

from ....spec import linkage_labels
from ...cases import Cases, draws
from ...cases.arguments import DATA, METHOD, WEIGHTS, K
from ..core import answers
from ..core.operation import Operation
from ..linkage.marking import MethodMarking
from .mistakes import MISTAKES

OPERATION = Operation(
    name="linkage_labels",
    summary="the k clusters that some valid run of a linkage reaches",
    arguments=(*DATA, METHOD, K, WEIGHTS),
    answer=answers.PARTITION,
    check=linkage_labels.check_linkage_labels,
    clauses=(
        linkage_labels.WELL_FORMED,
        linkage_labels.CLASS_COUNT,
        linkage_labels.REACHABLE,
        linkage_labels.PRECISION,
    ),
    marked=(linkage_labels.REACHABLE,),
    marking=MethodMarking(),
    cases=Cases(draw=lambda rng, space: {"k": draws.cluster_count(rng, space.n)}, rounds=3),
    mistakes=MISTAKES,
)
