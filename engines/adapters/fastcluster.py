"""fastcluster: `linkage_vector` where it applies, and `linkage` elsewhere."""

from __future__ import annotations

from typing import Any

import fastcluster
import numpy as np

VERSIONS = {"fastcluster": fastcluster.__version__}
METRICS = [
    "euclidean",
    "manhattan",
    "sqeuclidean",
    "chebyshev",
    "cosine",
    "correlation",
    "hamming",
    "jaccard",
]
CONVENTIONS = {"ward_height": "sqrt(2n*delta)", "centroid_height": "distance", "metrics": METRICS}


def linkage(
    points: Any = None, dissimilarity: Any = None, method: str = "single", metric: str = "euclidean"
) -> Any:
    if points is None:
        return fastcluster.linkage(dissimilarity[np.triu_indices(len(dissimilarity), 1)], method)
    points = points != 0 if metric == "jaccard" else points  # or else it would compare the values too
    if method in ("complete", "average", "weighted"):
        return fastcluster.linkage(points, method, {"manhattan": "cityblock"}.get(metric, metric))
    spelling = {"manhattan": "cityblock", "chebyshev": "chebychev"}.get(metric, metric)
    return fastcluster.linkage_vector(points, method, spelling)
