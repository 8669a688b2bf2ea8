from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("cut")

WRONG = [
    ("k merges, not n − k", edited("range(n - k)", "range(min(k, n - 1))")),
    ("label of its first merge", edited("labels[i] == a or labels[i] == b", "i in (a, b)")),
    ("lower than the one before", miniature("cut_assumes_sorted_heights")),
    ("two heights tie", miniature("cut_at_height_under_ties")),
]
