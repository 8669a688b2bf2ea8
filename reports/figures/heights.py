"""Where the merges that a witness speaks of belong in a dendrogram."""

import numpy as np

from ...spec.core.conventions import CENTROID_HEIGHTS, WEIGHTED_WARD_HEIGHTS
from ...spec.core.verdict import Verdict
from ...spec.core.witness import Witness
from ...spec.linkage import CLOSEST_PAIR, HEIGHT


def scales_of(verdict: Verdict) -> tuple[str, ...]:
    """The scales that fit the reported heights, under Ward, centroid and median."""
    return verdict.conventions.get("ward_height") or verdict.conventions.get("centroid_height") or ()


def on_scale(name: str, witness: Witness, n: int) -> Witness:
    """A witness of a closer pair, with its two lengths on this scale."""
    scale = (WEIGHTED_WARD_HEIGHTS | CENTROID_HEIGHTS)[name]
    length, better_length = scale(np.array([witness.length, witness.better_length]), n)
    return witness.but(length=length, better_length=better_length)


def true_heights(verdict: Verdict, witness: Witness, n: int) -> dict[str, float | None]:
    """On the scale of the reported heights. Where those are running sums, a length has no place."""
    clause = next((part.clause for part in (verdict, *verdict.parts) if part.witness is witness), None)
    scale = next(iter(scales_of(verdict)), "")
    if clause is HEIGHT:
        return {"true_height": witness.required}
    if clause is not CLOSEST_PAIR or scale.startswith("cumsum("):
        return {}
    witness = on_scale(scale, witness, n) if scale else witness
    return {"true_height": witness.length, "better_height": witness.better_length}
