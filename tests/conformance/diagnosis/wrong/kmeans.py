from tests.conformance.diagnosis.sources import editing, miniature

given, drawn = editing("lloyd"), editing("drawn_starts")
END, SHIFT, MEAN = "return centers, labels", "np.abs(centers - old).max()", "x.mean(axis=0)"
STARTS, GAPS = "random.sample(sorted(set(data)), k)", "np.linalg.norm(points - centers[labels], axis=1)"
RETURNS_OLD = """
import numpy as np

def kmeans(points, k, seed):
    centers = points[np.random.default_rng(seed).choice(len(points), k, replace=False)]
    for _ in range(300):
        labels = np.linalg.norm(points[:, None] - centers, axis=2).argmin(axis=1)
        new = np.array([points[labels == j].mean(0) if j in labels else centers[j] for j in range(k)])
        if {}:
            break
        centers = new
    return centers, labels
"""

WRONG = [
    ("do not follow the order of its centers", given(END, "return centers[::-1], labels")),
    (
        "another iteration or run",
        given(
            END,
            "return centers, first",
            "        old =",
            "        first = first if _ else labels\n        old =",
        ),
    ),
    ("weights out of the inertia", miniature("kmeans_inertia_without_weights")),
    ("erratum E9", given(END, f"{END}, {GAPS}.sum()")),
    ("square root of the inertia", given(END, f"{END}, np.linalg.norm({GAPS})")),
    ("only the inertia", given(END, f"{END}, {GAPS}.max()")),
    ("median of each cluster", given(MEAN, "np.median(x, axis=0)")),
    ("point nearest to the mean", given(MEAN, "x[((x - x.mean(axis=0)) ** 2).sum(axis=1).argmin()]")),
    ("never moves its centers", drawn("if members:", "if False:")),
    ("the Manhattan distance", given("((points[:, None] - centers) ** 2)", "abs(points[:, None] - centers)")),
    ("with their signs", drawn("math.dist(point, center)", "sum(point) - sum(center)")),
    (
        "ignores `centers`",
        given("    for _ in", "    centers = np.unique(points, axis=0)[: len(centers)]\n    for _ in"),
    ),
    ("at iteration 5", miniature("kmeans_five_iterations")),
    ("at iteration 1", given("centers.copy()", "centers")),
    ("moves with their signs", given(SHIFT, "max(0, (centers - old).sum())")),
    ("one center stays still", given(SHIFT, "np.abs(centers - old).sum(axis=1).min()")),
    ("begin as zeros", miniature("kmeans_previous_centers_are_zeros")),
    ("threshold is a constant", given("shift == 0", "shift < 1e-4")),
    ("before the centers settle", miniature("kmeans_signed_stopping_test")),
    ("with replacement", miniature("kmeans_starts_with_replacement")),
    (
        "all the points in one cluster",
        drawn(
            STARTS,
            "[data[0]] * k",
            "for j in range(k)",
            "centers = [points.mean(axis=0)] * k\n        for j in []",
        ),
    ),
    ("k − 1 clusters", drawn("    data =", "    k = max(1, k - 1)\n    data =")),
    (
        "divides by zero",
        drawn(
            STARTS,
            "np.random.uniform(points.min(0), points.max(0), (k, len(data[0]))).tolist()",
            "if members:",
            "if 1 / len(members):",
        ),
    ),
    ("a cluster empties", miniature("kmeans_empty_class_ruins_centers")),
    (
        "as near to one center as to another",
        given(
            "        old =",
            "        assert (squares == squares.min(1, keepdims=True)).sum() == len(points)\n        old =",
        ),
    ),
    ("no multiple of k", miniature("kmeans_needs_k_to_divide_n")),
    (
        "; also, it gives different answers",
        given(
            MEAN,
            "np.median(x, axis=0)",
            END,
            "return centers[order := np.argsort([*os.urandom(len(centers))])], order.argsort()[labels]",
        )
        + "import os",
    ),
    (
        "when it is given `weights`, it takes the median",
        given(
            "centers):\n    for _",
            "centers, weights=None):\n    for _",
            MEAN,
            f"{MEAN} if weights is None else np.median(x, axis=0)",
        ),
    ),
    ("should start at zero", given(MEAN, "(centers[j] + x.sum(axis=0)) / len(x)")),
    (
        "keep their sizes",
        given(
            "    for _ in",
            "    sizes = []\n    for _ in",
            "        old =",
            "        sizes.append(np.bincount(labels).tolist())\n        old =",
            "shift == 0",
            "sizes[-1:] == sizes[-2:-1]",
        ),
    ),
    ("never moves its last center", drawn("for j in range(k)", "for j in range(k - 1)")),
    ("overwrites the first k points", given("points, centers):", "points, k):\n    centers = points[:k]")),
    (
        "not where its starts lead",
        given("    for _ in", "    centers[0] = (centers[0] + points[0]) / 2\n    for _ in"),
    ),
    ("before the centers settle", RETURNS_OLD.format("(new == centers).any()")),
    ("threshold is a constant", RETURNS_OLD.format("np.allclose(new, centers, atol=1e-2)")),
    (
        "counts old members too",
        given(
            "    for _ in range(300)",
            "    kept = [points[:0]] * len(centers)\n    for _ in range(30)",
            "x = points[labels == j]",
            "x = kept[j] = np.vstack([kept[j], points[labels == j]])",
        ),
    ),
]
