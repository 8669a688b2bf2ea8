from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("responsibilities")

WRONG = [
    ("leave out the proportions", miniature("shares_without_proportions")),
    ("leaves out the determinant", miniature("shares_without_determinant")),
    ("round to 0", miniature("shares_underflow")),
    ("each column by its sum", miniature("shares_by_column")),
    ("not by its root", edited("[1] / 2", "[1]")),
    ("½", edited("squares / 2", "squares")),
    (
        "only the diagonal",
        edited("    gaps =", "    covariances = covariances * np.eye(points.shape[1])\n    gaps ="),
    ),
    ("where its inverse", edited("np.linalg.inv(covariances)", "covariances")),
    (
        "not divide each row",
        edited(
            "np.exp(logs - logs.max(axis=1, keepdims=True))",
            "np.exp(logs) / (2 * np.pi) ** (points.shape[1] / 2)",
            "weights / weights.sum(axis=1, keepdims=True)",
            "weights",
        ),
    ),
]
