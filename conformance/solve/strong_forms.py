"""Beyond one run of k-means: strong forms, and the choice of K."""

import math
from dataclasses import replace
from functools import partial
from itertools import combinations, count

import numpy as np

from ...engines import vectorized
from ...reports.document import Marked
from ...reports.figures import curves_figure
from ...reports.sketches import shares_sketch
from ...spec import (
    Verdict,
    check_calinski_harabasz,
    check_inertia_identity,
    check_kmeans_labels,
    check_silhouette,
    check_strong_forms,
    partition_count,
)
from ...spec.core.answers import read_partition
from ...spec.fast.least_partition import Found, least_partition
from ...spec.inertia import Inertia, inertia_of
from .exercise import Exercise, Solution
from .kmeans import conclude, show_runs
from .runs import all_starts, distinct_points, run_from
from .showing import show_partition

USUAL_RUNS = 5  # as in the slides
MOST_CHOICES = 200  # of k centers among the strong forms
USUAL_K = 6
WORK = 200_000  # runs × points spent on each K, within the next bounds
FEWEST_RUNS, MOST_RUNS = 3, 200
MOST_FOR_SILHOUETTES = 20_000  # points, as they need every pair


def solve_strong_forms(exercise: Exercise) -> Solution:
    document, space = exercise.document, exercise.space
    runs = [run_from(exercise, starts) for starts in all_starts(exercise, USUAL_RUNS)]
    k, labelings = len(runs[0].starts), [run.labels for run in runs]
    document.heading("First runs")
    show_runs(exercise, runs)

    forms = read_partition(vectorized.strong_forms(labelings), space.n)
    document.heading("Strong forms")
    document.paragraph("These groups of points share a cluster in every run.")
    show_partition(exercise, forms)

    centers = vectorized.centroids(space.data, forms, space.weights)
    budget = max(10, min(MOST_CHOICES, 10 * WORK // space.n))
    most = next(size for size in count(k) if size >= len(centers) or math.comb(size + 1, k) > budget)
    kept = np.sort(np.argsort(-np.bincount(forms), kind="stable")[:most])
    if len(centers) < k:
        document.paragraph(
            "There are fewer than k strong forms, so the best of the first runs is kept.", "warn"
        )
    else:
        document.heading("Runs from each choice of {k} strong forms", k=k)
        if most < len(centers):
            document.paragraph("Only the {count} largest forms are tried.", "warn", count=most)
        runs = [run_from(exercise, np.array(starts)) for starts in combinations(centers[kept], k)]
        show_runs(exercise, runs)
    solution = conclude(exercise, runs)
    return replace(solution, verdict=Verdict.of([solution.verdict, check_strong_forms(forms, labelings)]))


def solve_choice_of_k(exercise: Exercise) -> Solution:
    """`k` is the largest K, and the labels are those of its partition."""
    document, space, weights = exercise.document, exercise.space, exercise.data.weights
    largest = min(exercise.k or USUAL_K, len(distinct_points(exercise)))
    runs = exercise.restarts or max(FEWEST_RUNS, min(MOST_RUNS, WORK // space.n))
    seeds = np.random.default_rng(exercise.seed).integers(2**32, size=runs).tolist()
    found, verdicts = {}, []
    for k in range(1, largest + 1):
        ends = (vectorized.kmeans(space.data, k=k, seed=seed, weights=weights) for seed in seeds)
        labels = min(ends, key=lambda end: end[2])[1]
        best = least_partition(space, k, labels)
        found[k] = Found(read_partition(best.labels if best.is_proven else labels, space.n), best.is_proven)
        verdicts.append(check_kmeans_labels(found[k].labels, space.data, weights))
        verdicts.append(check_inertia_identity(space.data, found[k].labels, weights))
    document.paragraph("Choose a K beyond which within falls little: the elbow of the curve.")
    _show_inertias(exercise, {k: inertia_of(space, each.labels) for k, each in found.items()})
    document.paragraph(
        "Or choose a K with a high mean silhouette, or a high Calinski–Harabasz index. "
        "A partition that is not proven best is the best of {runs} runs of k-means.",
        runs=runs,
    )
    verdicts += _show_indices(exercise, found)
    return Solution(Verdict.of(verdicts), found[largest].labels if exercise.k else None)


def _show_indices(exercise: Exercise, found: dict[int, Found]) -> list[Verdict]:
    """Neither index is defined for one cluster, or with weights."""
    document, words, space = exercise.document, exercise.document.words, exercise.space
    silhouettes, ratios, verdicts = {}, {}, []
    for k, (labels, _) in found.items():
        if labels.max() == 0 or exercise.data.weights is not None:
            continue
        if space.n <= MOST_FOR_SILHOUETTES:
            silhouettes[k] = float(vectorized.silhouette(space.data, labels=labels).mean())
            verdicts.append(check_silhouette(silhouettes[k], labels, space.data))
        if k < len(distinct_points(exercise)):  # or else within is 0
            ratios[k] = float(vectorized.calinski_harabasz(space.data, labels))
            verdicts.append(check_calinski_harabasz(ratios[k], space.data, labels))

    def cell(values: dict[int, float], k: int) -> str:
        if k not in values:
            return ""
        return (Marked if values[k] == max(values.values()) else str)(exercise.number(values[k]))

    rows = (
        [
            str(k),
            cell(silhouettes, k),
            cell(ratios, k),
            words("proven best") if is_proven else words("not proven"),
        ]
        for k, (_, is_proven) in found.items()
    )
    document.grid(["K", words("mean silhouette"), "Calinski–Harabasz", words("partition")], rows, worded=(3,))
    return verdicts


def _show_inertias(exercise: Exercise, inertias: dict[int, Inertia]) -> None:
    document, words = exercise.document, exercise.document.words
    within, between = words("within"), words("between")
    document.grid(
        ["K", within, between, words("total"), words("sum of squares"), words("possible partitions")],
        (
            [
                str(k),
                *exercise.inertias(inertia).values(),
                document.numeral(_partitions(exercise.n, k)),
            ]
            for k, inertia in inertias.items()
        ),
        worded=(),
    )
    series = {
        within: [(k, inertia.within) for k, inertia in inertias.items()],
        between: [(k, inertia.between) for k, inertia in inertias.items()],
    }
    shares = {f"K = {k}": inertia.within / (inertia.total or 1) for k, inertia in inertias.items()}
    document.figure(
        partial(curves_figure, series, x_label="K", y_label=words("inertia")),
        shares_sketch(shares, (within, between)),
    )


def _partitions(n: int, k: int) -> str:
    """S(n,k) in full while it fits a column. When n dwarfs k, it is kⁿ/k! to many digits."""
    if n > 100 * k > 100:
        logarithm = n * math.log10(k) - math.log10(math.factorial(k))
    elif (exact := partition_count(n, k)) < 10**32:
        return str(exact)
    else:
        logarithm = math.log10(exact)
    return f"≈ {10 ** (logarithm % 1):.2f}e{int(logarithm)}"
