"""Are some labels a fixed point of k-means?"""

from functools import partial

import numpy as np

from ...reports.document import Document
from ...reports.figures import points_figure
from ...spec import InputError, Verdict, check_kmeans
from ...spec.core.answers import read_partition
from ...spec.core.space import Space
from ...spec.inertia import inertia_of, means
from ...spec.kmeans import WELL_FORMED
from ...spec.partitions import has_k_classes
from ..datafiles import Data
from ..datafiles.labels import Labels


def verify_kmeans(document: Document, data: Data, answer: Labels, k: int | None, is_float32: bool) -> Verdict:
    """The centers are the means of the classes, so what remains to judge is that no point would move."""
    if data.points is None:
        raise InputError(f"k-means needs points, but {data.source} is a table of dissimilarities")
    document.names = data.names_from(1)
    document.reading(data.source, data.notes_from(1), data.warnings)
    document.reading(answer.source, answer.notes)
    space, labels = Space(data.points, weights=data.weights), read_partition(answer.labels, None)
    count = int(labels.max()) + 1
    if len(labels) != data.n:
        verdict = WELL_FORMED.fails("there are {count} labels for {n} objects", count=len(labels), n=data.n)
    elif verdict := has_k_classes(WELL_FORMED, labels, k or count):
        centers = means(space.data, labels, space.weights, count)
        conventions = {"first_label": 0, "precision": "float32" if is_float32 else "float64"}
        verdict = check_kmeans(space.data, centers, labels, weights=data.weights, conventions=conventions)
        strays = [verdict.witness.facts["x"]] if verdict.witness and "x" in verdict.witness.facts else []
        marks = {
            "labels": np.array(answer.labels),
            "centers": centers,
            "wrong": (strays, strays) if strays else None,
        }
        document.figure(partial(points_figure, space.data, names=document.names, **marks))
    if verdict:
        document.paragraph("PASS: these {k} classes are a fixed point of k-means.", "pass", k=count)
        document.paragraph(
            "Inertia: within {within}, between {between}, total {total}. "
            "Another fixed point may have less within.",
            **inertia_of(space, labels)._asdict(),
        )
    else:
        document.paragraph("FAIL: these labels are not a fixed point of k-means.", "fail")
        document.refutation(verdict)
        if verdict.clause is not WELL_FORMED:
            document.paragraph(
                "A program may have stopped early, as scikit-learn does unless tol=0.", "muted"
            )
    return verdict
