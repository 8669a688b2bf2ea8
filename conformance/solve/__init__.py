"""Worked solutions. The engines compute, the spec shows the ties and checks the result, and this narrates."""

from collections.abc import Callable
from pathlib import PurePath

from ...spec.core.errors import suggestion
from ...spec.core.space import InputError
from ...spec.core.wording import Sentence
from ...spec.indirect import CRITERIA
from ...spec.methods import METHODS
from .agglomeration import solve_indirect, solve_linkage
from .dbscan import solve_dbscan
from .em import solve_em
from .exercise import Exercise, Solution
from .kmeans import solve_kmeans
from .kmedoids import solve_kmedoids
from .leader import solve_leader
from .silhouette import solve_silhouette
from .spanning_tree import solve_spanning_tree
from .strong_forms import solve_choice_of_k, solve_strong_forms
from .synonyms import method_meant

# Each method's solver, and the options that it takes.
SOLVERS: dict[str, tuple[Callable[[Exercise], Solution], set[str]]] = {
    **{name: (solve_linkage, {"k", "merges"}) for name in METHODS},
    **{name: (solve_indirect, {"k", "merges"}) for name in CRITERIA},
    "mst": (solve_spanning_tree, {"k", "merges"}),
    "leader": (solve_leader, {"radius"}),
    "kmeans": (solve_kmeans, {"k", "starts", "restarts", "seed"}),
    "strong-forms": (solve_strong_forms, {"k", "starts", "restarts", "seed"}),
    "choose-k": (solve_choice_of_k, {"k", "restarts", "seed"}),
    "dbscan": (solve_dbscan, {"radius", "min_points"}),
    "kmedoids": (solve_kmedoids, {"k", "starts", "seed"}),
    "em": (solve_em, {"k", "starts", "seed"}),
    "silhouette": (solve_silhouette, {"k", "partition", "label_column", "seed"}),
}
UNWEIGHTED = {"mst", "leader", "dbscan", "kmedoids", "em", "silhouette"}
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
    "dbscan": Sentence("DBSCAN"),
    "kmedoids": Sentence("k-medoids"),
    "em": Sentence("A mixture of Gaussians by EM"),
    "silhouette": Sentence("The silhouette"),
}

__all__ = ["Exercise", "Solution", "method_named", "solve"]


def method_named(word: str, options: set[str]) -> str:
    """The method meant, if it has a use for these options."""
    name = method_meant(word)
    if name not in SOLVERS:
        raise InputError(
            Sentence("unknown method {name}: {hint}", name=repr(word), hint=suggestion(name, SOLVERS))
        )
    if unused := options - SOLVERS[name][1]:
        option = "-k" if "k" in unused else "--" + min(unused).replace("_", "-")
        raise InputError(Sentence("{method} has no use for {option}", method=name, option=option))
    return name


def solve(exercise: Exercise) -> Solution:
    document, data = exercise.document, exercise.data
    if data.weights is not None and exercise.method in UNWEIGHTED:
        raise InputError(
            Sentence("{method} has no use for {option}", method=exercise.method, option="--weights")
        )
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
