"""Worked solutions. The engines compute, the spec shows the ties and checks the result, and this narrates."""

from collections.abc import Callable

from ...spec.conventions import suggestion
from ...spec.indirect import CRITERIA
from ...spec.methods import METHODS
from ...spec.space import InputError
from .agglomeration import solve_indirect, solve_linkage
from .exercise import Exercise, Solution
from .kmeans import solve_kmeans
from .leader import solve_leader
from .minima import solve_choice_of_k, solve_strong_forms
from .spanning_tree import solve_spanning_tree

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
SYNONYMS = {
    "k-means": "kmeans",
    "upgma": "average",
    "wpgma": "weighted",
    "mcquitty": "weighted",
    "prim": "mst",
}

__all__ = ["Exercise", "Solution", "method_named", "solve"]


def method_named(word: str, options: set[str]) -> str:
    """The method meant, if it has a use for these options."""
    name = word.lower().replace("_", "-")
    name = SYNONYMS.get(name, name)
    if name not in SOLVERS:
        raise InputError(f"unknown method {word!r}: {suggestion(name, SOLVERS)}")
    if unused := options - SOLVERS[name][1]:
        raise InputError(f"{name} has no use for {'-k' if 'k' in unused else '--' + min(unused)}")
    return name


def solve(exercise: Exercise) -> Solution:
    document = exercise.document
    document.title = document.words(
        "{method} on {source}", method=exercise.method, source=exercise.data.source
    )
    document.reading(exercise.data.source, exercise.data.notes)
    solution = SOLVERS[exercise.method][0](exercise)
    if solution.verdict:
        document.paragraph("Checked: this result satisfies the definitions.", "pass")
    elif solution.verdict.undecided:
        document.paragraph("Checked in part: {witness}.", "warn", witness=solution.verdict.witness)
    else:
        document.paragraph("FAIL: this result breaks a definition, which is a fault of clusterspec.", "fail")
        document.refutation(solution.verdict)
    return solution
