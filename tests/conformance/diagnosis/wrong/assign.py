from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("assign")
CENTERS = "range(len(centers))"
BY_AXIS = """
def assign(points, centers):
    return ((points[:, None] - centers) ** 2).sum(axis=2).argmin(axis=0)
"""

WRONG = [
    ("farthest center", edited("value = sum", "value = -sum")),
    ("with their signs", edited("** 2", "** 1")),
    ("largest dot product", edited("(x - c) ** 2", "-x * c")),
    ("never chooses the last", edited(CENTERS, "range(len(centers) - 1)")),
    ("never chooses the first", edited(CENTERS, "range(1, len(centers))")),
    ("least distance so far", edited("least = value", "least = least if j else value")),
    ("nearest point to each center", BY_AXIS),
    ("Euclidean distance, whatever", miniature("assign_ignores_metric")),
    (
        "metric is not Euclidean",
        edited("points, centers):", "points, centers, metric):\n    assert metric == 'euclidean'"),
    ),
    ("two distances tie", miniature("assign_sums_tied_indices")),
    ("k is above n", edited("labels = []", "labels = []; points[len(centers) - 1]")),
    ("without the factor 2", edited("(x - c) ** 2", "x * x - x * c + c * c")),
]
