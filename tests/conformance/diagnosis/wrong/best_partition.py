from tests.conformance.diagnosis.sources import miniature

WRONG = [
    ("as Ward's method does", miniature("best_is_wards_cut")),
    ("largest gaps", miniature("best_cuts_largest_gaps")),
    ("unsquared distances to the centers", miniature("best_by_unsquared_distances")),
    ("clusters' variances", miniature("best_by_sum_of_variances")),
    ("only a local minimum", miniature("best_is_one_kmeans_run")),
]
