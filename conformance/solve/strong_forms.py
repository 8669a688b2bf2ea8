"""Beyond one run of k-means: strong forms, and the choice of K."""

import math
from dataclasses import replace
from itertools import combinations, count

import numpy as np

from ...engines import vectorized
from ...reports.figures import curves_figure
from ...reports.sketches import shares_sketch
from ...spec import Verdict, check_inertia_identity, check_kmeans, check_strong_forms, partition_count
from ...spec.core.answers import read_partition
from ...spec.inertia import Inertia, inertia_of
from .exercise import Exercise, Solution
from .kmeans import conclude, show_runs
from .runs import all_starts, distinct_points, run_from
from .showing import show_partition

USUAL_RUNS = 5  # as in the slides
MOST_CHOICES = 200  # of k centers among the strong forms
USUAL_K = 6
WORK = 200_000  # runs × objects spent on each K, within the next bounds
FEWEST_RUNS, MOST_RUNS = 3, 200


def solve_strong_forms(exercise: Exercise) -> Solution:
    document, space = exercise.document, exercise.space
    runs = [run_from(exercise, starts) for starts in all_starts(exercise, USUAL_RUNS)]
    k, labelings = len(runs[0].starts), [run.labels for run in runs]
    document.heading("First runs")
    show_runs(exercise, runs)

    forms = read_partition(vectorized.strong_forms(labelings), space.n)
    document.heading("Strong forms")
    document.paragraph("These groups of points share a class in every run.")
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
    inertias, verdicts, labels = {}, [], None
    for k in range(1, largest + 1):
        ends = (vectorized.kmeans(space.data, k=k, seed=seed, weights=weights) for seed in seeds)
        centers, labels, within = min(ends, key=lambda end: end[2])
        inertias[k] = inertia_of(space, labels)
        verdicts.append(check_kmeans(space.data, centers, labels, within, weights=weights))
        verdicts.append(check_inertia_identity(space.data, labels, weights))
    document.paragraph(
        "Each row is the best of {runs} runs of k-means. Choose a K beyond which within falls little.",
        runs=runs,
    )
    _show_inertias(exercise, inertias)
    return Solution(Verdict.of(verdicts), labels if exercise.k else None)


def _show_inertias(exercise: Exercise, inertias: dict[int, Inertia]) -> None:
    document, words = exercise.document, exercise.document.words
    within, between = words("within"), words("between")
    document.grid(
        ["K", within, between, words("total"), words("sum of squares"), words("possible partitions")],
        (
            [
                str(k),
                *exercise.inertias(inertia).values(),
                _partitions(exercise.n, k),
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
        lambda language: curves_figure(series, x_label="K", y_label=words("inertia")),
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
