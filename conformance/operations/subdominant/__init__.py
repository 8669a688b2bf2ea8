"""The greatest ultrametric below the dissimilarity."""

from ....spec import ultrametric
from ...cases.arguments import DATA
from ..core import answers
from ..core.marking import Marking
from ..core.operation import Operation
from .mistakes import MISTAKES

OPERATION = Operation(
    name="subdominant",
    summary="the greatest ultrametric below the dissimilarity",
    arguments=DATA,
    answer=answers.TABLE,
    check=ultrametric.check_subdominant,
    clauses=(
        ultrametric.WELL_FORMED,
        ultrametric.BELOW,
        ultrametric.GREATEST,
        ultrametric.INEQUALITY,
        ultrametric.PRECISION,
    ),
    marked=(ultrametric.GREATEST,),
    marking=Marking(solved_as="single"),
    mistakes=MISTAKES,
)
