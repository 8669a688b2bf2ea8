from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("closest_classes")

WRONG = [
    ("only with the next one", miniature("closest_neighbors_only")),
    ("last cluster", miniature("closest_skips_last_cluster")),
    ("two farthest", miniature("closest_takes_farthest")),
    ("only the dissimilarity is wrong", miniature("closest_returns_last_value")),
    ("first two clusters", edited("[(a, b) for a in range(k) for b in range(a + 1, k)]", "[(0, 1)]")),
    ("hold the first cluster", edited("for a in range(k)", "for a in range(1)")),
]
