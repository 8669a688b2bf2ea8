"""Finding copies. The solutions in `independent` are model-written, in the usual ways of a textbook."""

import re
from itertools import combinations
from pathlib import Path

import pytest

from clusterspec.conformance.grading import copies
from clusterspec.conformance.grading.copies import Copies
from clusterspec.conformance.grading.submissions.archives import Entry
from clusterspec.conformance.grading.submissions.contents import unpack
from tests.conformance.grading.lab import notebook

SOLUTIONS = {
    path.name: path.read_text(encoding="utf-8")
    for path in sorted(Path(__file__).with_name("independent").glob("*.*"))
}


def work(name, text):
    return unpack([Entry(name, len(text), text.encode)])


def compared(files, given=""):
    found = Copies(work("starter.py", given))
    for name, text in files.items():
        found.add(name, work(name, text))
    return found


def pairs(files, given=""):
    return {(match.first, match.second) for match in compared(files, given).matches()}


def disguised(text):
    """Other names, a comment on every line, and the functions in the opposite order."""
    renamed = re.sub(
        r"(?<![\w.])(X|n|k|i|j|a|b|d|p|Z|clusters|centroids|classes|centres)\b", r"my_\1_2", text
    )
    return "\n\n".join(block.replace("\n", "  # mine\n") for block in re.split(r"\n\n+", renamed)[::-1])


def test_independent_solutions_are_not_flagged_even_in_a_class_of_two():
    assert pairs(SOLUTIONS) == set()
    assert not any(pairs(dict(two)) for two in combinations(SOLUTIONS.items(), 2))


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_disguised_copy_is_found(name):
    copy = f"copy-of-{name}"
    assert pairs(SOLUTIONS | {copy: disguised(SOLUTIONS[name])}) == {(name, copy)}


def test_a_script_pasted_into_a_notebook_is_shown_beside_it():
    cells = notebook("%matplotlib inline\nown = 1", *disguised(SOLUTIONS["a.py"]).split("\n\n"))
    files = SOLUTIONS | {"pasted.ipynb": cells}
    found = compared(files)
    [pair] = found.side_by_side(found.matches(), lambda name: work(name, files[name]))
    is_shared = {line.text.split()[0]: line.is_shared for line in pair.sides["pasted.ipynb"]}
    assert (is_shared["own"], is_shared["while"]) == (False, True)


def test_the_closest_pair_comes_first():
    edited = SOLUTIONS["a.py"].replace("best is None or d < best[0]", "not best or best[0] > d")
    matches = compared(SOLUTIONS | {"edited.py": edited, "same.py": SOLUTIONS["c.py"]}).matches()
    assert [match.second for match in matches] == ["same.py", "edited.py"]


def test_what_was_given_or_what_most_of_the_class_has_is_no_copy():
    given = SOLUTIONS["c.py"] + SOLUTIONS["d.py"]
    files = {name: given + SOLUTIONS[name] for name in ("a.py", "e.py")}
    assert (pairs(files), pairs(files, given)) == ({("a.py", "e.py")}, set())
    assert pairs(files | {f"{rank}.py": given for rank in range(8)}) == set()


def test_a_large_ring_is_flagged_whole_with_a_few_comparisons_each():
    ring = {f"ring{rank}.py": SOLUTIONS["a.py"] for rank in range(30)}
    found = pairs(ring | {f"{rank}.py": "" for rank in range(100)})
    assert {name for pair in found for name in pair} == ring.keys()
    assert len(found) <= copies.NEIGHBORS * len(ring)
