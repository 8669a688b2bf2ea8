"""What k-means returns."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np

from ....spec.core import fields
from ....spec.core.answers import Malformed, read_assigned, read_centers, read_numbers, read_parts
from ....spec.core.arrays import Floats, Integers
from ....spec.core.members import by_index
from ...cases import Case
from ..core import answers, r_forms

INERTIA_IN_R = rf"{fields.WITHIN}|inerti[ae]"


class End(NamedTuple):
    centers: Floats
    labels: Integers
    inertia: float | None = None


class CentersAndLabels(answers.AnswerShape):
    def read(self, answer: Any, case: Case) -> End:
        points = case.arguments["points"]
        centers, labels, inertia = End(*read_parts(_in_order(answer), "(centers, labels)", 2, 3))
        return End(
            read_centers(centers, None, points.shape[1]),
            read_assigned(labels, case.size, points),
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


def _in_order(answer: Any) -> Any:
    """The centers first, where the names of the parts or their forms tell which they are."""
    named = [fields.field(answer, *names) for names in (fields.CENTERS, fields.LABELS)]
    if all(part is not None for part in named):
        return [*named, fields.field(answer, "inerti[ae]")]
    match answer:
        case [first, second, *rest] if _has_coordinates(second) and not _has_coordinates(first):
            return [second, first, *rest]
    return answer


def _has_coordinates(part: Any) -> bool:
    """It is a table of real numbers, which no form of the labels is."""
    try:
        read_numbers(by_index(part), None, None)
    except Malformed:
        return False
    return np.asarray(by_index(part)).dtype.kind == "f"


def _is_matrix(part: Any) -> bool:
    return isinstance(part, list) and any(isinstance(row, list) for row in part)
