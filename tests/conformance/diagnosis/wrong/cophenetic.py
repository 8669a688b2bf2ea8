from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("cophenetic")

WRONG = [
    ("largest height on the way", miniature("cophenetic_running_maximum")),
    ("sorts the heights", edited("n = len(merges) + 1", "n = len(merges) + 1; merges[:, 2].sort()")),
    ("sizes as heights", edited("row[2]", "row[3]")),
    ("number of the merge", edited("row[2]", "len(members) - n + 1")),
    (
        "gets the last height",
        edited(
            "ix_(left, right)", "ix_(left + right, left + right)", "return u", "return u * (1 - np.eye(n))"
        ),
    ),
    ("one pair only", edited("left + right", "[min(left + right)]")),
]
