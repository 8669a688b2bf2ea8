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
        "closest_classes",
        "linkage",
        "median_condition",
        "theorems",
        "linkage_labels",
        "cut",
        "cut_at_height",
        "inertia",
        "indirect",
        "counting",
        "leader",
        "assignment",
        "stopping",
        "kmeans",
        "lloyd",
        "restarts",
        "best_partition",
        "beyond.kmeans_starts",
        "beyond.standardize",
        "beyond.silhouette",
        "beyond.calinski_harabasz",
        "beyond.adjusted_rand",
        "beyond.dbscan",
        "beyond.kmedoids",
        "beyond.em",
        "beyond.mixture",
        "core.answers",
    )
)

CLAUSES: dict[str, Clause] = {
    value.id: value for chapter in CHAPTERS for value in vars(chapter).values() if isinstance(value, Clause)
}
