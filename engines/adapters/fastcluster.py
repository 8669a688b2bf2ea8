"""fastcluster: `linkage_vector` where it applies, and `linkage` elsewhere."""

from __future__ import annotations

from typing import Any

import fastcluster
import numpy as np

VERSIONS = {"fastcluster": fastcluster.__version__}
CONVENTIONS = {"ward_height": "sqrt(2n*delta)", "centroid_height": "distance"}


def linkage(
    points: Any = None, dissimilarity: Any = None, method: str = "single", metric: str = "euclidean"
) -> Any:
    if points is None:
        return fastcluster.linkage(dissimilarity[np.triu_indices(len(dissimilarity), 1)], method)
    entry = (
        fastcluster.linkage if method in ("complete", "average", "weighted") else fastcluster.linkage_vector
    )
    return entry(points, method, "cityblock" if metric == "manhattan" else metric)
