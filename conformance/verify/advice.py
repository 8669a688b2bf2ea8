"""After a failure: under what other reading the answer would hold, or what mistake gives it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...reports.document import Document
from ...spec.core.metric import metrics
from ...spec.methods import METHODS
from ..datafiles.printing import half_unit, no_heights
from .claim import LinkageClaim

MOST_COMPARED = 3000  # points, up to which a failure is looked into


def advise_on_linkage(document: Document, claim: LinkageClaim, method: str | None) -> None:
    if claim.data.n > MOST_COMPARED:
        return
    asked = list(METHODS) if method is None else [method]
    if names := _valid(claim, [name for name in METHODS if name not in asked]):
        document.paragraph("It is valid with --method {methods}.", "warn", methods=names)
        return
    for option, other in _with_other_options(claim):
        if names := _valid(other, asked):
            document.paragraph("With {option}, it is valid: {methods}.", "warn", option=option, methods=names)
            return
    if names := _valid(claim.with_heights(no_heights(claim.data.n - 1)), asked):
        document.paragraph(
            "The merges are right, and only heights are wrong: {methods}.", "warn", methods=names
        )


def _valid(claim: LinkageClaim, among: list[str]) -> str:
    return ", ".join(name for name in claim.methods() if name in among and claim.judge_quickly(name).verdict)


def _with_other_options(claim: LinkageClaim) -> Iterator[tuple[str, LinkageClaim]]:
    points, heights = claim.data.points, claim.merges.heights
    for name, metric in metrics().by_name.items():
        if points is not None and metric != claim.space.metric and metric.is_defined_on(points):
            yield f"--metric {name}", replace(claim, metric=name)
    if heights.decimals is not None:
        rounding = np.full(len(heights.values), half_unit(heights.decimals))
        yield f"--decimals {heights.decimals}", claim.with_heights(heights._replace(rounding=rounding))
    if not claim.is_float32:
        yield "--float32", replace(claim, is_float32=True)
