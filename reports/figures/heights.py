"""The lengths in a witness, on the scale of the heights that were reported."""

import numpy as np

from ...spec.core.conventions import CENTROID_HEIGHTS, WEIGHTED_WARD_HEIGHTS
from ...spec.core.verdict import Clause, Verdict
from ...spec.core.witness import Witness
from ...spec.linkage import CLOSEST_PAIR, HEIGHT


def scales_of(verdict: Verdict) -> tuple[str, ...]:
    """The scales that fit the reported heights, under Ward, centroid and median."""
    return verdict.conventions.get("ward_height") or verdict.conventions.get("centroid_height") or ()


def scale_of(verdict: Verdict, witness: Witness) -> str:
    """Where heights are running sums, two pairs are compared by what each would add."""
    scale = next(iter(scales_of(verdict)), "")
    if scale.startswith("cumsum(") and _clause_of(verdict, witness) is CLOSEST_PAIR:
        return scale.removeprefix("cumsum(").removesuffix(")")
    return scale


def on_reported_scale(verdict: Verdict, witness: Witness, n: int) -> Witness:
    name = scale_of(verdict, witness)
    if not name or _clause_of(verdict, witness) is not CLOSEST_PAIR:
        return witness
    scale = (WEIGHTED_WARD_HEIGHTS | CENTROID_HEIGHTS)[name]
    length, better_length = scale(np.array([witness.length, witness.better_length]), n)
    return witness.but(length=length, better_length=better_length)


def true_heights(verdict: Verdict, witness: Witness, n: int) -> dict[str, float | None]:
    """Where the merges belong in the dendrogram. Among running sums, a length has no place."""
    clause = _clause_of(verdict, witness)
    if clause is HEIGHT:
        return {"true_height": witness.required}
    if clause is not CLOSEST_PAIR or next(iter(scales_of(verdict)), "").startswith("cumsum("):
        return {}
    scaled = on_reported_scale(verdict, witness, n)
    return {"true_height": scaled.length, "better_height": scaled.better_length}


def _clause_of(verdict: Verdict, witness: Witness) -> Clause | None:
    return next((part.clause for part in (verdict, *verdict.parts) if part.witness is witness), None)
