from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("mixture_step")

WRONG = [
    ("old means", miniature("em_old_means")),
    ("covariance by n", miniature("em_covariances_over_n")),
    ("only the diagonal of each new", miniature("em_diagonal_covariances")),
    ("not update the proportions", miniature("em_proportions_kept")),
    ("less 1", edited("/ masses[:, None, None]", "/ (masses[:, None, None] - 1)")),
    ("not update the covariances", edited("centers, spreads", "centers, covariances")),
    ("does not divide them by n", edited("masses / len(points)", "masses")),
    (
        "that it was given",
        edited("masses / len(points), centers, spreads", "proportions, means, covariances"),
    ),
    (
        "in that order",
        edited("masses / len(points), centers, spreads", "centers, spreads, masses / len(points)"),
    ),
    ("squares the responsibilities", edited("shares, offsets,", "shares**2, offsets,")),
]
