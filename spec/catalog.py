"""Every clause, by id, in the order of the course."""

from . import (
    assignment,
    class_dissimilarity,
    counting,
    cut,
    distance,
    hierarchy,
    indirect,
    inertia,
    kmeans,
    leader,
    linkage,
    linkage_labels,
    lloyd,
    median_condition,
    partitions,
    paths,
    relations,
    restarts,
    spanning_tree,
    theorems,
    ultrametric,
)
from .core import answers
from .core.verdict import Clause

CHAPTERS = (
    relations,
    partitions,
    distance,
    ultrametric,
    paths,
    spanning_tree,
    hierarchy,
    class_dissimilarity,
    linkage,
    median_condition,
    theorems,
    linkage_labels,
    cut,
    inertia,
    indirect,
    counting,
    leader,
    assignment,
    kmeans,
    lloyd,
    restarts,
    answers,
)

CLAUSES: dict[str, Clause] = {
    value.id: value for chapter in CHAPTERS for value in vars(chapter).values() if isinstance(value, Clause)
}
