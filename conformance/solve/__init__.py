"""Worked solutions. The engines compute, the spec shows the ties and checks the result, and this narrates."""

from collections.abc import Callable
from pathlib import PurePath

from ...spec.core.conventions import suggestion
from ...spec.core.space import InputError
from ...spec.core.wording import Sentence
from ...spec.indirect import CRITERIA
from ...spec.methods import METHODS
from ..datafiles.words import method_meant
from .agglomeration import solve_indirect, solve_linkage
from .exercise import Exercise, Solution
from .kmeans import solve_kmeans
from .leader import solve_leader
from .spanning_tree import solve_spanning_tree
from .strong_forms import solve_choice_of_k, solve_strong_forms

# Each method's solver, and the options that it takes.
SOLVERS: dict[str, tuple[Callable[[Exercise], Solution], set[str]]] = {
    **{name: (solve_linkage, {"k", "merges"}) for name in METHODS},
    **{name: (solve_indirect, {"k", "merges"}) for name in CRITERIA},
    "mst": (solve_spanning_tree, {"k", "merges"}),
    "leader": (solve_leader, {"radius"}),
    "kmeans": (solve_kmeans, {"k", "starts", "restarts", "seed"}),
    "strong-forms": (solve_strong_forms, {"k", "starts", "restarts", "seed"}),
    "choose-k": (solve_choice_of_k, {"k", "restarts", "seed"}),
}
TITLES = {
    "single": Sentence("Single linkage"),
    "complete": Sentence("Complete linkage"),
    "average": Sentence("Average linkage"),
    "ward": Sentence("Ward's method"),
    "weighted": Sentence("WPGMA"),
    "centroid": Sentence("Centroid linkage"),
    "median": Sentence("Median linkage"),
    "inertia": Sentence("The inertia method"),
    "diameters": Sentence("The sum of diameters"),
    "global-average": Sentence("The global average criterion"),
    "mst": Sentence("Minimum spanning tree"),
    "leader": Sentence("The leader algorithm"),
    "kmeans": Sentence("k-means"),
    "strong-forms": Sentence("Strong forms"),
    "choose-k": Sentence("The choice of K"),
}

__all__ = ["Exercise", "Solution", "method_named", "solve"]


def method_named(word: str, options: set[str]) -> str:
    """The method meant, if it has a use for these options."""
    name = method_meant(word)
    if name not in SOLVERS:
        raise InputError(f"unknown method {word!r}: {suggestion(name, SOLVERS)}")
    if unused := options - SOLVERS[name][1]:
        raise InputError(f"{name} has no use for {'-k' if 'k' in unused else '--' + min(unused)}")
    return name


def solve(exercise: Exercise) -> Solution:
    document, data = exercise.document, exercise.data
    source = PurePath(data.source).name
    document.title = document.words("{method} on {source}", method=TITLES[exercise.method], source=source)
    document.reading(data.source, data.notes_from(1), data.warnings)
    solution = SOLVERS[exercise.method][0](exercise)
    if solution.verdict:
        document.paragraph("Checked: this result satisfies the definitions.", "pass")
    elif solution.verdict.undecided:
        document.paragraph("Checked in part: {witness}.", "warn", witness=solution.verdict.witness)
    else:
        document.paragraph("FAIL: this result breaks a definition, which is a fault of clusterspec.", "fail")
        document.refutation(solution.verdict)
    return solution
