from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("strong_forms")


def by(key):
    return edited(
        "tuple(labelings[run][i] for run in range(len(labelings)))",
        f"(lambda x: {key})(labelings[:, i].tolist())",
    )


WRONG = [
    ("only the first run", by("x[0]")),
    ("only the last run", by("x[-1]")),
    ("first two runs", by("str(x[:2])")),
    ("leaves out the last run", by("str(x[:-1])")),
    ("leaves out the first run", by("str(x[1:])")),
    ("may have one sum", by("sum(x)")),
    ("forgets which run", by("frozenset(x)")),
    ("most frequent label", by("max(sorted(x), key=x.count)")),
    ("no separator", miniature("forms_digits_run_together")),
    ("digits of one number", by("sum(label * 10**run for run, label in enumerate(x))")),
    ("in some run", miniature("forms_by_majority").replace("> 0.5", "> 0")),
    ("in most runs", miniature("forms_by_majority")),
    ("joins some that differ", by("max(x)")),
]
