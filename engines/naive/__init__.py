"""The course's algorithms as it writes them, made to be read beside it."""

from .counting import partition_count, partitions
from .direct import class_dissimilarity, linkage, linkage_labels
from .gravity import centroids, inertia
from .indirect import indirect_method
from .leaders import leader
from .lloyd import assign, kmeans, lloyd_iterations
from .prim import divisive_method, spanning_tree, subdominant
from .restarts import kmeans_from_strong_forms, restarts, strong_forms
from .tables import distances, shortest_paths
from .trees import cophenetic, cut

CONVENTIONS = {"ward_height": "delta", "centroid_height": "distance", "inertia": "mean", "max_size": 100}

__all__ = [
    "CONVENTIONS",
    "assign",
    "centroids",
    "class_dissimilarity",
    "cophenetic",
    "cut",
    "distances",
    "divisive_method",
    "indirect_method",
    "inertia",
    "kmeans",
    "kmeans_from_strong_forms",
    "leader",
    "linkage",
    "linkage_labels",
    "lloyd_iterations",
    "partition_count",
    "partitions",
    "restarts",
    "shortest_paths",
    "spanning_tree",
    "strong_forms",
    "subdominant",
]
