from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("inertia")
WITHIN, GAP = "((x - center) ** 2).sum() / n", "((center - overall) ** 2).sum()"
END = "return within, between, total"

WRONG = [
    ("swaps the within", edited(END, "return between, within, total")),
    ("total inertia first", edited(END, "return total, within, between")),
    ("not in the order", edited(END, "return total, between, within")),
    ("by n − 1", edited("n = len(points)", "n = len(points) - 1")),
    ("averages over the columns", edited("n = len(points)", "n = points.size")),
    ("are sums, and the others are means", edited(END, "return n * within, between, total")),
    ("erratum E9", miniature("e9_absolute_deviations")),
    ("absolute differences", edited(WITHIN, "abs(x - center).sum() / n")),
    ("erratum E3", miniature("e3_within_weighted_twice")),
    ("variances without their weights", edited(WITHIN, "x.var(axis=0).sum()")),
    ("mean of all the points, not of each", edited("x - center", "x - overall")),
    ("within-cluster inertia counts only the last", edited("within +=", "within =")),
    ("erratum E2", miniature("e2_between_not_squared")),
    ("leaves out the weights of the clusters", edited("len(x) / n * ", "")),
    (
        "mean of the centers",
        edited(GAP, "((center - np.mean([points[labels == j].mean(0) for j in set(labels)], 0)) ** 2).sum()"),
    ),
    ("between-cluster inertia counts only the last", edited("between +=", "between =")),
    ("only its within", edited("x - center", "x + center")),
    ("only its between", edited("center - overall", "center + overall")),
    ("only its total", edited("points - overall", "points + overall")),
]
