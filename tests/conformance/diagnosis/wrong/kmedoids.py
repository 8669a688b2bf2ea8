from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("kmedoids")

WRONG = [
    ("nearest to the mean", miniature("kmedoids_nearest_to_the_mean")),
    ("largest distance", miniature("kmedoids_least_radius")),
    ("to all the points", miniature("kmedoids_sums_over_all_points")),
    ("could still change cluster", miniature("kmedoids_one_iteration")),
    ("could still move", edited("medoids[j] = members[costs.argmin()]", "pass")),
    ("(labels, medoids)", edited("return medoids, labels", "return labels, medoids")),
    ("coordinates of the medoids", edited("return medoids, labels", "return points[medoids], labels")),
]
