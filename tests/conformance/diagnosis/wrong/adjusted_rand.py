from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("adjusted_rand")

WRONG = [
    ("plain Rand", miniature("rand_not_adjusted")),
    ("size²", miniature("rand_squares_for_pairs")),
    ("rounds the expected", miniature("rand_integer_division")),
    ("where the index is negative", miniature("rand_never_negative")),
    ("larger of the two", edited("(first + second) / 2", "max(first, second)")),
    ("sum of the two", edited("(first + second) / 2", "first + second")),
    (
        "labels themselves",
        edited(
            "(both - expected) / ((first + second) / 2 - expected)", "np.mean(labelings[0] == labelings[1])"
        ),
    ),
]
