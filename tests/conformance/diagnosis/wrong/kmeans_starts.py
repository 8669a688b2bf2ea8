from tests.conformance.diagnosis.sources import miniature

FIXED_SEED = miniature("starts_ignore_the_seed")
EVEN = FIXED_SEED.replace("default_rng(0)", "default_rng(seed)")

WRONG = [
    ("indices of the starts", EVEN.replace("points[np", "(np").replace("False)]", "False))")),
    ("are not points", miniature("starts_anywhere_in_the_box")),
    ("may draw one twice", miniature("starts_with_replacement")),
    ("takes the first points", "def kmeans_starts(points, k, method):\n    return points[:k]"),
    ("whatever the seed", FIXED_SEED),
    ("always the first point", miniature("starts_first_is_not_drawn")),
    (
        "never draws the last point",
        EVEN.replace("choice(len(points), k", "choice(max(k, len(points) - 1), k"),
    ),
    ("farthest from the first", miniature("starts_always_farthest")),
    (
        "draws evenly",
        EVEN.replace('"random"', '"k-means++"').replace(
            "    return", "    points = np.unique(points, axis=0)\n    return"
        ),
    ),
    ("not their squares", miniature("starts_by_unsquared_distances")),
    (
        "but not a third",
        miniature("starts_by_unsquared_distances").replace(
            "gaps = np.linalg.norm(points[:, None] - np.array(starts), axis=2).min(axis=1)",
            "table = ((points[:, None] - starts) ** 2).sum(axis=2); gaps = table[:, -1] * table.all(axis=1)",
        ),
    ),
    (
        "chances are wrong",
        miniature("starts_by_unsquared_distances").replace(".min(axis=1)", ".min(axis=1) ** 8"),
    ),
]
