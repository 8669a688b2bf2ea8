"""A minimum spanning tree."""

from ....spec import spanning_tree, theorems
from ...cases import Cases
from ...cases.arguments import DATA
from ..core import answers
from ..core.marking import Marking, Shelf
from ..core.operation import Operation
from .mistakes import MISTAKES

READY_MADE = (
    Shelf("scipy.sparse.csgraph", "minimum_spanning_tree"),
    Shelf("networkx", "minimum_spanning_(tree|edges)|(kruskal|prim|boruvka)_mst_edges"),
)

OPERATION = Operation(
    name="spanning_tree",
    summary="a minimum spanning tree",
    arguments=DATA,
    answer=answers.EDGES,
    check=spanning_tree.check_spanning_tree,
    clauses=(
        spanning_tree.WELL_FORMED,
        spanning_tree.MINIMAL,
        spanning_tree.LENGTH,
        theorems.TREE_GIVES_SUBDOMINANT,
        spanning_tree.PRECISION,
    ),
    marked=(spanning_tree.MINIMAL,),
    marking=Marking(ready_made=READY_MADE, solved_as="mst"),
    cases=Cases(rounds=5),
    theorems=theorems.check_spanning_tree_theorem,
    mistakes=MISTAKES,
)
