"""The Dunn index, as an operation that clusterspec can judge and grade."""

from clusterspec.conformance.operations import Cases, Operation, answers, arguments, draws
from clusterspec.spec import Clause, form_clause, hookimpl

WELL_FORMED = form_clause("dunn", "The answer is a finite number.")
VALUE = Clause(
    "dunn.value",
    "The index is the least distance between two clusters' points, over the largest diameter.",
    "indice de Dunn",
    "J. C. Dunn, Well-separated clusters and optimal fuzzy partitions (1974)",
)


def gaps_and_widths(points, labels):
    """The distances across two clusters, and those within one."""
    distances = ((points[:, None] - points) ** 2).sum(axis=2) ** 0.5
    are_together = labels[:, None] == labels
    return distances[~are_together], distances[are_together]


def check_dunn(index, points, labels, conventions=None):
    gaps, widths = gaps_and_widths(points, labels)
    required = gaps.min() / widths.max()
    if abs(index - required) > 1e-9 * required:
        return VALUE.fails("the index is {got}, but should be {required}", got=index, required=required)
    return VALUE.holds()


def has_an_index(case):
    """It takes two clusters, and one that has a diameter."""
    gaps, widths = gaps_and_widths(**case.arguments)
    return gaps.size > 0 and widths.max() > 0


DUNN = Operation(
    name="dunn",
    summary="the Dunn index of a partition",
    arguments=(arguments.POINTS, arguments.LABELS),
    answer=answers.NUMBER,
    check=check_dunn,
    clauses=(WELL_FORMED, VALUE),
    marked=(VALUE,),
    cases=Cases(draw=lambda rng, space: {"labels": draws.labels(rng, space.n)}, allows=has_an_index),
)


@hookimpl
def clusterspec_operations():
    return [DUNN]
