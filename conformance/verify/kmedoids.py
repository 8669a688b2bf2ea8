"""Could k-medoids have stopped at some labels?"""

from collections.abc import Sequence
from itertools import islice, product

import numpy as np

from ...reports.document import Document
from ...spec import Verdict, check_kmedoids
from ...spec.beyond.kmedoids import ALGORITHM, BEST, WELL_FORMED, costs_as_medoid
from ...spec.core.conventions import tolerance_for
from ...spec.core.wording import Group, Sentence
from ..datafiles import Directory, ReadError
from .advice import advise_on_partition
from .outcome import tell_readings, tell_verdict
from .partitions import PartitionClaim

MOST_CHOICES = 256  # of medoids, where several points of a cluster are equally good


def verify_kmedoids(
    document: Document, claim: PartitionClaim, k: int | None, medoids: str | None, is_pam: bool
) -> Verdict:
    """`medoids` lists them, if the user knows them."""
    claim.refuse_weights("k-medoids")
    named = None if medoids or claim.answer.fault else _named_by_labels(claim)
    notes = [Sentence("each label names its medoid")] if named else []
    tell_readings(document, claim.data, claim.answer, *notes)

    def judge(claim: PartitionClaim) -> tuple[Sequence[int], Verdict]:
        candidates = _given_points(claim, medoids) if medoids else named or _best_points(claim)
        return _first_that_holds(claim, candidates, is_pam)

    form = claim.form(WELL_FORMED, k)
    chosen, verdict = judge(claim) if form else ((), form)
    tell_verdict(
        document,
        verdict,
        Sentence(
            "k-medoids can stop at these {k} clusters, with the medoids {medoids}",
            k=claim.count,
            medoids=Group(chosen),
        ),
        Sentence("k-medoids cannot stop at these labels"),
    )
    if form and verdict.failed:
        advise_on_partition(document, claim, lambda other: judge(other)[1], takes_metric=True)
    claim.draw(document, verdict, medoids=chosen)
    return verdict


def _best_points(claim: PartitionClaim) -> list[list[int]]:
    """For each cluster, the points that may be its medoid. Ties within rounding count."""
    costs, tolerance = (
        costs_as_medoid(claim.space, claim.clusters),
        tolerance_for(claim.conventions, claim.space),
    )
    clusters = (np.flatnonzero(claim.clusters == cluster) for cluster in range(claim.count))
    return [
        members[~tolerance.exceeds(costs[members], costs[members].min())].tolist() for members in clusters
    ]


def _named_by_labels(claim: PartitionClaim) -> list[list[int]] | None:
    """Each cluster may be labelled with the name of one of its own points. A number shows nothing."""
    labels, directory = claim.answer.labels, Directory(claim.data)
    points = {label: directory.point(label) for label in labels}
    named = [[x] for label, x in points.items() if x is not None and labels[x] == label]
    return named if len(named) == claim.count and not any(map(str.isdigit, points)) else None


def _given_points(claim: PartitionClaim, text: str) -> list[list[int]]:
    directory = Directory(claim.data)
    if not (medoids := directory.members(text)):
        raise directory.unknown("--medoids", text)
    if sorted(claim.clusters[medoids]) != list(range(claim.count)):
        raise ReadError("--medoids must name one point of each of the {k} clusters", k=claim.count)
    return [[x] for x in sorted(medoids, key=claim.clusters.__getitem__)]


def _first_that_holds(
    claim: PartitionClaim, candidates: list[list[int]], is_pam: bool
) -> tuple[Sequence[int], Verdict]:
    """Try each choice of one candidate in each cluster. If none holds, the first shows why."""
    conventions = {**claim.conventions, "first_label": 0, ALGORITHM.name: "pam" if is_pam else "alternate"}
    choices, failures = product(*candidates), []
    for medoids in islice(choices, MOST_CHOICES):
        answer = medoids, claim.clusters
        verdict = check_kmedoids(answer, **claim.data.objects, metric=claim.metric, conventions=conventions)
        if not verdict.failed:
            return medoids, verdict
        failures.append((medoids, verdict))
    if next(choices, None) is not None:
        return (), BEST.is_undecided("too many choices of medoids are equally good: give --medoids")
    return failures[0]
