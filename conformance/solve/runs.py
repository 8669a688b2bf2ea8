"""Runs of k-means: where they start, and where they can end."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ...engines import naive, vectorized
from ...spec import InputError, Verdict, check_kmeans
from ...spec.core.arrays import Floats, Integers
from ...spec.core.space import read_points
from ...spec.core.wording import Sentence
from ...spec.lloyd import TooManyTieBreaks, iterations
from ..datafiles import read_numerals
from .exercise import Exercise


class Run(NamedTuple):
    starts: Floats
    centers: Floats
    labels: Integers
    within: float

    def check(self, exercise: Exercise) -> Verdict:
        starts = self.starts if exercise.is_small else None
        return check_kmeans(
            exercise.space.data,
            self.centers,
            self.labels,
            self.within,
            weights=exercise.data.weights,
            starts=starts,
        )


def run_from(exercise: Exercise, starts: Floats) -> Run:
    """The naive engine's steps are the ones shown, so it also gives the result of a small exercise."""
    engine = naive if exercise.is_small else vectorized
    return Run(starts, *engine.kmeans(exercise.space.data, starts, weights=exercise.data.weights))


def best_of(runs: Iterable[Run]) -> Run:
    return min(runs, key=lambda run: run.within)


def distinct_points(exercise: Exercise) -> Floats:
    if not exercise.has_centers:
        raise InputError(Sentence("{method} needs points and the Euclidean distance", method=exercise.method))
    points = np.unique(exercise.space.data, axis=0)
    if (exercise.k or 0) > len(points) and not exercise.starts:
        raise InputError(
            Sentence("k is {k}, but there are only {count} different points", k=exercise.k, count=len(points))
        )
    return points


def all_starts(exercise: Exercise, usual_count: int) -> list[Floats]:
    """Those given, or else different points drawn from the seed."""
    points = distinct_points(exercise)
    if exercise.starts:
        if exercise.restarts is not None:
            raise InputError(Sentence("give --starts or --restarts, not both"))
        given = [_read_starts(exercise, each) if isinstance(each, str) else each for each in exercise.starts]
        if len({exercise.k or len(given[0]), *map(len, given)}) > 1:
            raise InputError(
                Sentence("each --starts must give k = {k} centers", k=exercise.k or len(given[0]))
            )
        return given
    if exercise.k is None:
        raise InputError(Sentence("{method} needs -k or --starts", method=exercise.method))
    random = np.random.default_rng(exercise.seed)
    draws = (
        random.choice(len(points), exercise.k, replace=False) for _ in range(exercise.restarts or usual_count)
    )
    return [points[np.sort(draw)] for draw in draws]


def _read_starts(exercise: Exercise, text: str) -> Floats:
    """Coordinates, as in `3,14` on a line or `1,2;5,0` in a plane, or the names of points."""
    columns = exercise.space.data.shape[1]
    names = [name.strip() for name in re.split("[,;]", text)]
    is_numeric = bool(re.fullmatch(r"[-+−\d\s.,;()\[\]eE]*\d[\s.)\]]*", text))
    if set(names) <= set(exercise.names) and not (
        is_numeric and (columns == 1 or ";" in text or len(names) % columns == 0)
    ):
        return exercise.space.data[[exercise.names.index(name) for name in names]]
    centers = [center.strip("()[], ") for center in re.split(r";|[)\]]\s*,?\s*[(\[]", text.strip("; "))]
    for separator in (r"[\s,]+", r"\s+"):  # the second leaves decimal commas whole
        rows = [re.split(separator, center) for center in centers]
        values, _ = read_numerals([cell for row in rows for cell in row], None, True, lambda _: "--starts")
        fits = {*map(len, rows)} == {columns} or (len(rows) == 1 and len(values) % columns == 0)
        if fits and not np.isnan(values).any():
            return read_points(values.reshape(-1, columns), "--starts")
    example = "3,14" if columns == 1 else ";".join([",".join("0" * columns), ",".join("1" * columns)])
    raise InputError(
        Sentence(
            "--starts {text} is neither names of points nor centers such as {example}",
            text=repr(text),
            example=repr(example[:40]),
        )
    )


def other_ends(exercise: Exercise, run: Run) -> list[Floats]:
    """The centers of the non-empty clusters that other tie-breaks lead to. Equal points stay together."""
    ends = {}
    with suppress(TooManyTieBreaks):  # those found so far are still worth showing
        for step in iterations(exercise.space, run.starts, splits_equal_points=False):
            if np.array_equal(step.before, step.after):
                ends[_partition(step.labels)] = step.after[np.unique(step.labels)]
    return [centers for partition, centers in ends.items() if partition != _partition(run.labels)]


def _partition(labels: Integers) -> bytes:
    return (labels[:, None] == labels).tobytes()
