"""The leader algorithm."""

from numpy.typing import ArrayLike

from .tables import table_of


def leader(
    radius: float,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    metric: str = "euclidean",
) -> list[int]:
    """Each point joins the first leader within the radius, or else becomes a leader."""
    d = table_of(points, dissimilarity, metric)
    leaders, labels = [], []
    for x in range(len(d)):
        label = next((label for label, y in enumerate(leaders) if d[x, y] <= radius), len(leaders))
        if label == len(leaders):
            leaders.append(x)
        labels.append(label)
    return labels
