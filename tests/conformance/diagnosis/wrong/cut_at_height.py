from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("cut_at_height")

WRONG = [
    ("first merge above", miniature("height_one_merge_too_many")),
    ("last merge below", miniature("height_one_merge_too_few")),
    ("never makes the last merge", miniature("height_never_one_cluster")),
    ("above the height, not below", miniature("height_counts_merges_above")),
    ("part of the largest", edited("<= height", "<= height * merges[-1, 2]")),
]
