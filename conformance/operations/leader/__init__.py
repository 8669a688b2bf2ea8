"""One pass, in which a point joins a leader within the radius or becomes one."""

from ....spec import leader
from ...cases import Cases, draws
from ...cases.arguments import DATA, RADIUS
from ..core import answers
from ..core.marking import Marking
from ..core.operation import Operation
from .mistakes import MISTAKES

OPERATION = Operation(
    name="leader",
    summary="one pass: a point joins the first or nearest leader within the radius, or becomes one",
    arguments=(*DATA, RADIUS),
    answer=answers.PARTITION,
    check=leader.check_leader,
    clauses=(leader.WELL_FORMED, leader.ONE_PASS, leader.PRECISION),
    marked=(leader.ONE_PASS,),
    marking=Marking(solved_as="leader"),
    cases=Cases(draw=lambda rng, space: {"radius": draws.radius(rng, space)}, rounds=5),
    mistakes=MISTAKES,
)
