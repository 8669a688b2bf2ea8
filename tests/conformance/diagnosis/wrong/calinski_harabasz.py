from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("calinski_harabasz")

WRONG = [
    ("leaves out the degrees", miniature("calinski_no_degrees_of_freedom")),
    ("swaps the degrees", miniature("calinski_degrees_swapped")),
    ("size of its cluster", miniature("calinski_between_unweighted")),
    ("mean of the centers", miniature("calinski_mean_of_centers")),
    ("by k, not", edited("(k - 1)", "k")),
    ("by n − 1", edited("(n - k)", "(n - 1)")),
    (
        "within by between",
        edited("(between / (k - 1)) / (within / (n - k))", "1 / ((between / (k - 1)) / (within / (n - k)))"),
    ),
    ("total inertia", edited("(between /", "((between + within) /")),
    ("not their squares", edited(" ** 2", "")),
]
