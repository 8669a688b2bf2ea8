from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("dbscan")

WRONG = [
    ("from border points too", miniature("dbscan_expands_through_borders")),
    ("leaves the border points as noise", miniature("dbscan_borders_are_noise")),
    ("no longer become a border", miniature("dbscan_noise_is_final")),
    ("does not grow", miniature("dbscan_one_ring")),
    ("noise with 0", edited("return labels", "return labels + 1")),
    (
        "a cluster of its own",
        edited("return labels", "return np.where(labels < 0, np.arange(len(near)), labels)"),
    ),
    ("the same label", edited("return labels", "return np.minimum(labels, 0)")),
    ("min_points", edited(">= min_points", ">= 1")),
    ("every point as noise", edited(">= min_points", "< 0")),
]
