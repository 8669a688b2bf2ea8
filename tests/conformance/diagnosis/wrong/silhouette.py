from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("silhouette")

WRONG = [
    ("counts the point itself", miniature("silhouette_counts_itself")),
    ("gets 1, not 0", miniature("silhouette_singleton_is_one")),
    ("other clusters together", miniature("silhouette_all_other_clusters")),
    ("divides by b", miniature("silhouette_divides_by_b")),
    ("farthest other", edited("b = min(", "b = max(")),
    ("nearest point of another", edited("each.mean()", "each.min()")),
    ("does not take their means", edited("each.mean()", "each.sum()", " / (len(own) - 1)", "")),
    ("a + b", edited("max(a, b)", "(a + b)")),
    (
        "centers of the clusters",
        edited(
            "own.sum() / (len(own) - 1)",
            "gaps.pop(label)",
            "min(each.mean() for each in others)",
            "min(gaps)",
            "        a = ",
            "        gaps = [np.linalg.norm(points[x] - points[labels == j].mean(axis=0)) for j in "
            "np.unique(labels)]\n        a = ",
        ),
    ),
    (
        "mean of the clusters' means",
        edited("return values", "return np.mean(np.bincount(labels, values) / np.bincount(labels))"),
    ),
    ("alone in its cluster", edited("values.append(0)", "values.append(np.nan)")),
]
