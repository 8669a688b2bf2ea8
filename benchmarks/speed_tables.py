"""The rows of each speed table."""

import numpy as np
from speed_beyond import beyond
from speed_rows import (
    Input,
    axiom_row,
    check_kmeans_row,
    check_row,
    engine_row,
    growth_row,
    help_row,
    kmeans_row,
    labels_row,
    quitefastmst_on,
    refutation_row,
    spanning_tree_row,
)
from speed_shapes import SHAPES, TARGET_SHAPES

from clusterspec import spec
from clusterspec.engines import sorted_mst, vectorized
from clusterspec.spec.methods import METHODS

COURSE = ("single", "complete", "average", "ward")
PLANE, MIDDLING = Input(100_000, 2), Input(10_000, 10)


def targets():
    yield from (check_row(Input(10_000, d), method, 3) for d in (2, 10, 50) for method in COURSE)
    yield from (check_row(MIDDLING._replace(form="condensed"), method, 2) for method in COURSE)
    for method in "single", "ward":
        yield check_row(PLANE, method, 20)
        yield growth_row(Input(1_000_000, 2), method)
    yield axiom_row(spec.check_ultrametric, Input(5000, 2), sorted_mst.subdominant, np.maximum, 100)
    yield axiom_row(spec.check_distance, Input(2000, 10), vectorized.distances, np.add, 2)
    yield check_kmeans_row(Input(1_000_000, 10), 1)
    yield from (engine_row(MIDDLING, method, 2) for method in COURSE)
    yield from (engine_row(PLANE, method, 20) for method in ("single", "ward"))
    yield engine_row(PLANE, "single", None, quitefastmst_on)
    yield kmeans_row(Input(200_000, 10), 1)
    yield help_row(most_seconds=0.3)


def hardest():
    for shape in "normal", "blobs":
        yield check_row(Input(1_000_000, 2, shape), "single", 0.5, quitefastmst_on)
        yield spanning_tree_row(Input(1_000_000, 2, shape), 0.5, quitefastmst_on)
    yield from (check_row(MIDDLING._replace(shape="mostly equal"), method, 2) for method in METHODS)
    for metric in "cosine", "correlation":
        yield from (check_row(Input(10_000, 50, form=metric), method, 3) for method in COURSE[:3])
    yield from beyond()
    yield kmeans_row(Input(200_000, 10, "blobs"), 2)
    yield from (engine_row(Input(9000, 7, "blobs"), method, 2) for method in ("single", "average"))
    for shape in SHAPES | TARGET_SHAPES:
        yield from (engine_row(Input(5000, 10, shape), method) for method in METHODS)
    yield from (engine_row(Input(5000, 10, form="manhattan"), method) for method in COURSE[:3])


def shapes():
    for shape in list(SHAPES)[1:]:
        for data, method in (PLANE, "single"), (PLANE, "ward"), (MIDDLING, "single"), (MIDDLING, "average"):
            yield check_row(data._replace(shape=shape), method)
            yield engine_row(data._replace(shape=shape), method)
    for shape in "tight blobs", "far":
        yield check_kmeans_row(Input(1_000_000, 10, shape))
        yield kmeans_row(Input(50_000, 10, shape))


def others():
    yield spanning_tree_row(PLANE)
    for method in "weighted", "centroid", "median":
        yield check_row(MIDDLING, method)
        yield engine_row(MIDDLING, method)
    for form, method in ("square", "average"), ("manhattan", "single"), ("weighted", "ward"):
        yield check_row(MIDDLING._replace(form=form), method)
        yield engine_row(MIDDLING._replace(form=form), method)


def wrong():
    yield from (refutation_row(MIDDLING, method) for method in COURSE)
    yield from (refutation_row(PLANE, method) for method in ("single", "ward"))


def small():
    yield from (check_row(Input(n, 2), method) for n in (10, 30, 300) for method in ("average", "ward"))
    yield from (labels_row(Input(300, 2, shape), "average") for shape in ("normal", "grid"))


TABLES = {
    "Targets": targets,
    "The hardest rows": hardest,
    "Untuned shapes": shapes,
    "Other methods and inputs": others,
    "Wrong answers": wrong,
    "Small inputs": small,
}
