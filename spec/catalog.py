"""Every clause, by id, in the order of the course."""

from importlib import import_module

from .core.verdict import Clause

# A chapter declares its clauses and conventions at its top level, and is named here once.
CHAPTERS = tuple(
    import_module(f".{name}", __package__)
    for name in (
        "relations",
        "partitions",
        "distance",
        "ultrametric",
        "paths",
        "spanning_tree",
        "hierarchy",
        "class_dissimilarity",
        "linkage",
        "median_condition",
        "theorems",
        "linkage_labels",
        "cut",
        "inertia",
        "indirect",
        "counting",
        "leader",
        "assignment",
        "kmeans",
        "lloyd",
        "restarts",
        "core.answers",
    )
)

CLAUSES: dict[str, Clause] = {
    value.id: value for chapter in CHAPTERS for value in vars(chapter).values() if isinstance(value, Clause)
}
