"""Could DBSCAN have given some labels?"""

from functools import partial

import numpy as np

from ...reports.document import Document
from ...spec import Verdict, check_dbscan
from ...spec.beyond.dbscan import COMPARISON, COUNTS_ITSELF, WELL_FORMED
from ...spec.core.arrays import Integers
from ...spec.core.wording import Sentence
from ..datafiles import NOISE, NOISE_LABEL, ReadError, is_title
from ..operations.dbscan import OPERATION
from .advice import advise_on_partition, mistakes_in, name_mistakes
from .outcome import tell_readings, tell_verdict
from .partitions import PartitionClaim

MOST_WORDS = 20  # among the labels, that are tried for noise


def verify_dbscan(
    document: Document, claim: PartitionClaim, radius: float, min_points: int, noise: str | None
) -> Verdict:
    """`noise` is its label, if the user has said."""
    claim.refuse_weights("DBSCAN")
    labels = claim.answer.labels

    def numbered(noise: str) -> Integers:
        return np.where(np.array(labels) == noise, -1, claim.clusters)

    def judge(claim: PartitionClaim, noise: str) -> Verdict:
        return check_dbscan(
            numbered(noise),
            radius,
            min_points,
            **claim.data.objects,
            metric=claim.metric,
            conventions=claim.conventions,
        )

    usual = next((label for label in sorted(set(labels)) if is_title(NOISE, label)), NOISE_LABEL)
    is_open = noise is None and usual not in labels and claim.answer.fault is None
    may_be_zero = is_open and "0" in labels  # as R's packages write it
    noise = usual if noise is None or (is_title(NOISE, noise) and usual in labels) else noise.casefold()
    verdict = claim.form(WELL_FORMED) and judge(claim, noise)
    if may_be_zero and not verdict and (as_in_r := judge(claim, "0")):
        noise, verdict = "0", as_in_r
    words = [label for label in sorted(set(labels)) if label.replace(" ", "").isalpha()][:MOST_WORDS]
    if is_open and not verdict and (word := next((each for each in words if judge(claim, each)), None)):
        raise ReadError(
            "{source} is right if {label} means noise, and wrong if it is a cluster. "
            "Give --noise {label}, or --noise none",
            source=claim.answer.source,
            label=repr(word),
        )
    tell_readings(document, claim.data, claim.answer, Sentence("noise has the label {label}", label=noise))
    tell_verdict(
        document,
        verdict,
        Sentence(
            "DBSCAN gives these clusters ({k}) and these points of noise ({noise})",
            k=len(set(labels) - {noise}),
            noise=labels.count(noise),
        ),
        Sentence("DBSCAN cannot give these labels"),
    )
    if verdict:
        _tell_unusual_conventions(document, verdict)
    elif verdict.failed and claim.answer.fault is None:
        advise_on_partition(document, claim, partial(judge, noise=noise), takes_metric=True)
        arguments = {"radius": radius, "min_points": min_points, "metric": claim.metric}
        name_mistakes(document, mistakes_in(numbered(noise), OPERATION, claim.data, **arguments))
    if may_be_zero and not verdict:
        document.paragraph("If the label 0 marks noise, give --noise 0.", "muted")
    claim.draw(document, verdict, noise=np.flatnonzero(np.array(labels) == noise))
    return verdict


def _tell_unusual_conventions(document: Document, verdict: Verdict) -> None:
    if "<=" not in verdict.conventions.get(COMPARISON.name, ["<="]):
        document.paragraph("This holds only if a point at exactly the radius is no neighbor.", "warn")
    if True not in verdict.conventions.get(COUNTS_ITSELF.name, [True]):
        document.paragraph("This holds only if a point does not count among its own neighbors.", "warn")
