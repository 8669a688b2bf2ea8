from tests.conformance.diagnosis.sources import editing, miniature

ward = editing("ward_between")
FACTOR, SQUARE = "pa * pb / (pa + pb)", "np.sum((ga - gb) ** 2)"


def giving(method, value):
    return f"""
import numpy as np

def class_dissimilarity(dissimilarity, a, b, method):
    if method != "{method}":
        raise NotImplementedError
    d, both = dissimilarity[np.ix_(a, b)], dissimilarity[np.ix_(a + b, a + b)]
    return {value}
"""


WRONG = [
    ("that is single linkage", giving("complete", "d.min()")),
    ("that is complete linkage", giving("single", "d.max()")),
    ("that is average linkage", giving("centroid", "d.mean()")),
    ("without dividing", giving("average", "d.sum()")),
    ("sum of the two sizes", giving("average", "d.sum() / (len(a) + len(b))")),
    ("size of one cluster only", giving("average", "d.sum() / len(b)")),
    ("and multiplies by the other", giving("average", "d.sum() / len(a) * len(b)")),
    ("median of the distances", giving("average", "np.median(d)")),
    ("the least and the largest", giving("average", "(d.min() + d.max()) / 2")),
    ("averages squared distances", giving("average", "np.sqrt((d**2).mean())")),
    ("all the pairs of the merged cluster", giving("average", "both[np.triu_indices(len(both), 1)].mean()")),
    ("each point's nearest point", giving("complete", "d.min(axis=1).max()")),
    ("one to one", giving("single", "d.diagonal().min()")),
    ("diameter of the merged cluster", miniature("class_complete_is_union_diameter")),
    ("between two single points", giving("average", "d.mean() * len(a) ** 0.3")),
    ("ignores the weights", miniature("class_average_ignores_weights")),
    ("out of the clusters' means", miniature("class_ward_unweighted_means")),
    ("erratum E4", ward(SQUARE, "np.linalg.norm(ga - gb)")),
    ("erratum E1", ward("points - points[0]", "points", "] / pa", "]", "] / pb", "]")),
    ("without dividing by their sum", ward(FACTOR, "pa * pb")),
    ("upside down", ward(FACTOR, "(pa + pb) / (pa * pb)")),
    (
        "inertia of the merged",
        ward(
            f"{FACTOR} * {SQUARE}",
            "weights[a + b] @ ((points[a + b] - (pa * ga + pb * gb) / (pa + pb)) ** 2).sum(1)",
        ),
    ),
    ("not with the `ward_height` that it declares", ward(FACTOR, f"len(points) * {FACTOR}")),
    (
        "do not follow one convention",
        ward('{"ward_height": "delta"}', "{}", FACTOR, f"len(points) ** (len(a) % 2) * {FACTOR}"),
    ),
    ("refuses this method", giving("single", "d.min()").replace("NotImplementedError", "ValueError(method)")),
    (
        "clusters' variances",
        ward(
            f"{FACTOR} * {SQUARE}",
            "np.cov(points[a + b].T, aweights=weights[a + b], ddof=0).reshape(len(ga), -1).trace()",
        ),
    ),
    ("Hausdorff", giving("complete", "max(d.min(axis=0).max(), d.min(axis=1).max())")),
]
