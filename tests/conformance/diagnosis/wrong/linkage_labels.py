from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("complete_labels")
TEST = "len(groups) > k"

WRONG = [
    ("right for k + 1", edited(TEST, "len(groups) > k + 1")),
    ("right for k − 1", edited(TEST, "len(groups) >= max(k, 2)")),
    ("ignores `k`", edited(TEST, "len(groups) > 3")),
    ("does not look at `dissimilarity`", edited(TEST, "len(groups) < k")),
    ("farthest pair", edited("min(gaps)", "max(gaps)")),
    ("first cluster or the last", edited("range(1, len(groups))", "range(1, max(2, len(groups) - 1))")),
    ("that is single linkage", edited("max(d[i][j]", "min(d[i][j]")),
    ("first merge is always right", miniature("labels_relabel_one_point")),
    ("unless k is n", miniature("labels_k_near_n")),
    ("unless k is 1", edited(TEST, "len(groups) > max(k, 2)")),
]
