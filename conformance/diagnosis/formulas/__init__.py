"""Other formulas for the operations that are not agglomerations."""

from ..evidence import Evidence, Rivals
from . import counts, gravity, partitions, paths, trees

BY_OPERATION = {
    "shortest_paths": paths.other_paths,
    "subdominant": paths.other_paths,
    "spanning_tree": trees.other_trees,
    "cophenetic": trees.other_heights,
    "cut": trees.other_cuts,
    "centroids": gravity.other_centers,
    "inertia": gravity.other_inertias,
    "assign": partitions.other_choices,
    "leader": partitions.other_leaders,
    "strong_forms": partitions.other_forms,
    "partition_count": counts.other_counts,
}


def rivals(evidence: Evidence) -> Rivals:
    if evidence.operation in BY_OPERATION:
        yield from BY_OPERATION[evidence.operation](evidence)
