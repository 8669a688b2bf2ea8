from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("standardize")

WRONG = [
    ("by the variance", miniature("standardize_by_variance")),
    ("whole table", miniature("standardize_whole_table")),
    ("each row", miniature("standardize_rows")),
    ("by the maximum", miniature("standardize_by_maximum")),
    ("not subtract the mean", edited(" - points.mean(axis=0)", "")),
    ("does not divide", edited(" / points.std(axis=0)", "")),
    ("not the minimum", edited("points.min", "points.mean")),
    ("not subtract the minimum", edited(" - points.min(axis=0)", "")),
    ("as if `scaling` were min-max", edited('scaling == "z-score"', "False")),
]
