"""What k-means returns."""

import reprlib
from collections.abc import Hashable
from typing import Any, NamedTuple

from ....spec.core.answers import Malformed, read_centers, read_indices, read_numbers
from ....spec.core.arrays import Floats, Integers
from ...cases import Case
from ..core import answers


class End(NamedTuple):
    centers: Floats
    labels: Integers
    inertia: float | None = None


class CentersAndLabels(answers.AnswerShape):
    def read(self, answer: Any, case: Case) -> End:
        if not isinstance(answer, list | tuple) or len(answer) not in (2, 3):
            raise Malformed("{answer} is not (centers, labels)", answer=reprlib.repr(answer))
        centers, labels, inertia = End(*answer)
        return End(
            read_centers(centers, None, case.arguments["points"].shape[1]),
            read_indices(labels, case.size),
            None if inertia is None else float(read_numbers(inertia)),
        )

    def reals(self, answer: End) -> Floats:
        """The centers alone, as the inertia is often summed in float64."""
        return answer.centers.ravel()

    def choices(self, answer: End) -> Hashable:
        return answers.PARTITION.choices(answer.labels)

    def drawn(self, answer: End) -> dict[str, Any]:
        return {"centers": answer.centers, **answers.PARTITION.drawn(answer.labels)}
