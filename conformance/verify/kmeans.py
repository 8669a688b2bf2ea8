"""Are some labels a fixed point of k-means?"""

from ...reports.document import Document
from ...spec import Verdict, check_kmeans
from ...spec.core.answers import read_partition
from ...spec.core.space import Space
from ...spec.core.wording import Sentence
from ...spec.inertia import inertia_of, means
from ...spec.kmeans import WELL_FORMED
from ...spec.partitions import has_k_classes
from ..datafiles import Data, Labels, ReadError
from .outcome import draw_partition, tell_readings, tell_verdict


def verify_kmeans(document: Document, data: Data, answer: Labels, k: int | None, is_float32: bool) -> Verdict:
    """The centers are the means of the clusters, so what remains to judge is that no point would move."""
    if data.points is None:
        raise ReadError(
            "k-means needs points, but {source} is a table of dissimilarities", source=data.source
        )
    tell_readings(document, data, answer)
    space, labels = Space(data.points, weights=data.weights), read_partition(answer.labels, None)
    count = int(labels.max()) + 1
    if answer.fault is not None:
        verdict = Verdict("fail", WELL_FORMED, answer.fault)
    elif verdict := has_k_classes(WELL_FORMED, labels, k or count):
        centers = means(space.data, labels, space.weights, count)
        conventions = {"first_label": 0, "precision": "float32" if is_float32 else "float64"}
        verdict = check_kmeans(space.data, centers, labels, weights=data.weights, conventions=conventions)
        draw_partition(document, data, answer, verdict, centers)
    tell_verdict(
        document,
        verdict,
        Sentence("these {k} clusters are a fixed point of k-means", k=count),
        Sentence("these labels are not a fixed point of k-means"),
    )
    if verdict:
        document.paragraph(
            "Inertia: within {within}, between {between}, total {total}. "
            "Another fixed point may have less within.",
            **inertia_of(space, labels)._asdict(),
        )
    elif verdict.clause is not WELL_FORMED:
        document.paragraph("A program may have stopped early, as scikit-learn does unless tol=0.", "muted")
    return verdict
