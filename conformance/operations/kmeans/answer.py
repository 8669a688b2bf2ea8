"""What k-means returns."""

import reprlib
from collections.abc import Hashable
from typing import Any, NamedTuple

from ....spec.core.answers import Malformed, read_centers, read_indices, read_numbers
from ....spec.core.arrays import Floats, Integers
from ...cases import Case
from ..core import answers, r_forms

INERTIA_IN_R = rf"{r_forms.WITHIN}|inerti[ae]"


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

    def from_r(self, answer: Any, case: Case) -> Any:
        """A `kmeans` object, or a list with both parts. Of its other fields, only an inertia is read."""
        parts = r_forms.unnamed(answer, r_forms.CENTERS, r_forms.LABELS)
        if not isinstance(parts, list) or len(parts) < 2:
            return parts
        centers, labels = parts[:2]
        if _is_matrix(labels) and not _is_matrix(centers):
            centers, labels = labels, centers
        rest = [r_forms.field(answer, INERTIA_IN_R)] if isinstance(answer, dict) else parts[2:]
        return [answers.CENTERS.from_r(centers, case), answers.INDICES.from_r(labels, case), *rest]

    def reals(self, answer: End) -> Floats:
        """The centers alone, as the inertia is often summed in float64."""
        return answer.centers.ravel()

    def choices(self, answer: End) -> Hashable:
        return answers.PARTITION.choices(answer.labels)

    def drawn(self, answer: End) -> dict[str, Any]:
        return {"centers": answer.centers, **answers.PARTITION.drawn(answer.labels)}


def _is_matrix(part: Any) -> bool:
    return isinstance(part, list) and any(isinstance(row, list) for row in part)
