"""Are some labels a fixed point of k-means?"""

from dataclasses import replace
from typing import Any

import numpy as np

from ...reports.document import Document
from ...spec import Verdict, check_kmeans_labels
from ...spec.core.arrays import Floats
from ...spec.core.wording import Sentence
from ...spec.inertia import inertia_of, means
from ...spec.kmeans import WELL_FORMED
from ..datafiles import ReadError
from ..operations.kmeans import OPERATION
from .advice import advise_on_partition, mistakes_in, name_mistakes
from .outcome import tell_readings, tell_verdict
from .partitions import PartitionClaim


def verify_kmeans(document: Document, claim: PartitionClaim, k: int | None) -> Verdict:
    """The centers are the means of the clusters, so what remains to judge is that no point would move."""
    if claim.data.points is None:
        raise ReadError(
            "k-means needs points, but {source} is a table of dissimilarities", source=claim.data.source
        )
    tell_readings(document, claim.data, claim.answer)
    verdict = claim.form(WELL_FORMED, k) and _judge(claim)
    tell_verdict(
        document,
        verdict,
        Sentence("these {k} clusters are a fixed point of k-means", k=claim.count),
        Sentence("these labels are not a fixed point of k-means"),
    )
    if verdict.clause is WELL_FORMED and verdict.failed:
        return verdict
    centers = means(claim.space.data, claim.clusters, claim.space.weights, claim.count)
    if verdict:
        document.paragraph(
            "Inertia: within {within}, between {between}, total {total}. "
            "Another fixed point may have less within.",
            **inertia_of(claim.space, claim.clusters)._asdict(),
        )
    elif verdict.failed:
        _advise(document, claim, centers)
    claim.draw(document, verdict, centers=centers)
    return verdict


def _judge(claim: PartitionClaim) -> Verdict:
    return check_kmeans_labels(
        claim.clusters, claim.space.data, claim.data.weights, conventions=claim.conventions
    )


def _advise(document: Document, claim: PartitionClaim, centers: Floats) -> None:
    """The file has no centers, so the mistakes that a program can make with them cannot be seen."""
    distinct = len(np.unique(claim.space.data, axis=0))

    def check(end: Any, points: Floats, weights: Floats | None = None, **_: Any) -> Verdict:
        if len(np.unique(points, axis=0)) < distinct:  # where points coincide, almost any labels would hold
            return WELL_FORMED.is_undecided("some points coincide")
        return check_kmeans_labels(end.labels, points, weights, conventions=claim.conventions)

    advise_on_partition(document, claim, _judge, takes_metric=False)
    on_labels = replace(OPERATION, check=check, mistakes=())
    name_mistakes(document, mistakes_in((centers, claim.clusters), on_labels, claim.data, k=claim.count))
    document.paragraph("A program may have stopped early, as scikit-learn does unless tol=0.", "muted")
