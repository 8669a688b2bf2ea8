"""A dendrogram, by merging a closest pair of clusters at each step."""

from ....spec import linkage, theorems
from ...cases import Cases
from ...cases.arguments import DATA, METHOD, WEIGHTS
from ..core import answers
from ..core.operation import Operation
from .marking import LinkageMarking
from .mistakes import MISTAKES
from .ties import first_pairs

OPERATION = Operation(
    name="linkage",
    summary="a dendrogram, by merging a closest pair of clusters at each step",
    arguments=(*DATA, METHOD, WEIGHTS),
    answer=answers.MERGES,
    check=linkage.check_linkage,
    clauses=(
        linkage.WELL_FORMED,
        linkage.CLOSEST_PAIR,
        linkage.HEIGHT,
        theorems.NO_INVERSION,
        theorems.ULTRAMETRIC,
        theorems.SINGLE_IS_SUBDOMINANT,
        theorems.WARD_SUM,
        linkage.PRECISION,
    ),
    marked=(linkage.CLOSEST_PAIR, linkage.HEIGHT),
    marking=LinkageMarking(),
    cases=Cases(rounds=5),
    theorems=theorems.check_linkage_theorems,
    mistakes=MISTAKES,
    first_on_ties=first_pairs,
)
