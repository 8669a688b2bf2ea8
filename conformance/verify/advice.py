"""After a failure: with what other option the answer would hold, and what mistake would give it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from ...reports.document import Document
from ...spec import Verdict
from ...spec.core.metric import metrics
from ...spec.core.wording import Sentence
from ...spec.methods import METHODS
from ..datafiles import SCALINGS, Data, half_unit, no_heights
from ..diagnosis import definitions_satisfied
from ..diagnosis.misreadings import on_table
from ..operations import Operation, linkage
from ..operations.core.mistakes import Misreading
from .claim import LinkageClaim
from .partitions import PartitionClaim

MOST_COMPARED = 3000  # points, up to which other options are tried
MOST_DIAGNOSED = 300  # points, up to which the known mistakes are tried
MOST_NAMED = 3  # mistakes: on a few points, many give the same answer

# `run` needs this on a few points only. As a misreading, it is found on many, and with rounded heights.
WARD_D = Misreading(
    Sentence("it applies the update formula to unsquared distances, as R's ward.D does"),
    lambda space: on_table(np.sqrt(space.table)),
    methods=tuple(name for name, method in METHODS.items() if method.uses_centers),
)

Claim = TypeVar("Claim", LinkageClaim, PartitionClaim)


def advise_on_linkage(document: Document, claim: LinkageClaim, method: str | None) -> None:
    if claim.data.n > MOST_COMPARED:
        return
    asked = claim.methods() if method is None else [method]
    if names := _valid_methods(claim, [name for name in METHODS if name not in asked]):
        document.paragraph("It is valid with --method {methods}.", "warn", methods=", ".join(names))
        return
    others = [*_with_other_precision(claim), *_with_other_distances(claim, takes_metric=True)]
    for option, other in others:
        if names := _valid_methods(other, asked):
            document.paragraph(
                "With {option}, it is valid: {methods}.",
                "warn",
                option=option,
                methods=document.listed(map(document.words, names)),
            )
            break
    else:
        if names := _valid_methods(claim.with_heights(no_heights(claim.data.n - 1)), asked):
            document.paragraph(
                "The merges are right, and only heights are wrong: {methods}.",
                "warn",
                methods=document.listed(map(document.words, names)),
            )
    found = (
        mistake if method else Sentence("under {method} linkage, {mistake}", method=name, mistake=mistake)
        for name in asked
        for mistake in _linkage_mistakes(claim, name)
    )
    name_mistakes(document, found)


def advise_on_partition(
    document: Document, claim: PartitionClaim, judge: Callable[[PartitionClaim], Verdict], takes_metric: bool
) -> None:
    if claim.data.n > MOST_COMPARED:
        return
    for option, other in _with_other_distances(claim, takes_metric):
        if judge(other):
            document.paragraph("With {option}, it is valid.", "warn", option=option)
            return


def mistakes_in(answer: Any, operation: Operation, data: Data, **arguments: Any) -> list[Sentence]:
    """Those of the mistakes known to `run` that would give this very answer."""
    if data.n > MOST_DIAGNOSED:
        return []
    everything = {**data.objects, "weights": data.weights, **arguments}
    given = {name: value for name, value in everything.items() if value is not None}
    if data.points is None:
        given.pop("metric", None)
    return definitions_satisfied(operation, answer, given)


def name_mistakes(document: Document, mistakes: Iterable[Sentence]) -> None:
    for mistake in islice(mistakes, MOST_NAMED):
        document.paragraph("A mistake that would give this answer: {mistake}.", "warn", mistake=mistake)


def _linkage_mistakes(claim: LinkageClaim, method: str) -> list[Sentence]:
    if not claim.merges.heights.are_given:
        return []  # merges alone fit too many mistakes
    operation = linkage.OPERATION
    as_printed = replace(
        operation,
        check=partial(operation.check, rounding=claim.merges.heights.rounding),
        mistakes=(WARD_D, *operation.mistakes),
    )
    return mistakes_in(
        claim.ordered(method).table, as_printed, claim.data, method=method, metric=claim.metric
    )


def _valid_methods(claim: LinkageClaim, among: list[str]) -> list[str]:
    return [name for name in claim.methods() if name in among and claim.judge_quickly(name).verdict]


def _with_other_precision(claim: LinkageClaim) -> Iterator[tuple[str, LinkageClaim]]:
    heights = claim.merges.heights
    if heights.decimals is not None:
        rounding = np.full(len(heights.values), half_unit(heights.decimals))
        yield f"--decimals {heights.decimals}", claim.with_heights(heights._replace(rounding=rounding))
    if not claim.is_float32:
        yield "--float32", replace(claim, is_float32=True)


def _with_other_distances(claim: Claim, takes_metric: bool) -> Iterator[tuple[str, Claim]]:
    data = claim.data
    if data.points is None:
        return
    for name, metric in metrics().by_name.items():
        if takes_metric and name != claim.metric and metric.is_defined_on(data.points):
            yield f"--metric {name}", replace(claim, metric=name)
    for name in SCALINGS:
        scaled = data.scaled(name)
        if scaled.points is not None and claim.space.metric.is_defined_on(scaled.points):
            yield f"--standardize {name}", replace(claim, data=scaled)
