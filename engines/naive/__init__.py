"""The course's algorithms as it writes them, made to be read beside it."""

from .counting import partition_count, partitions
from .density import dbscan
from .direct import class_dissimilarity, linkage, linkage_labels
from .em import em_iterations, mixture, mixture_step, responsibilities
from .exhaustive import best_partition
from .formulas import METRICS
from .gravity import centroids, inertia
from .indirect import indirect_method
from .leaders import leader
from .lloyd import assign, kmeans, lloyd_iterations
from .medoids import kmedoids, medoid_iterations
from .prim import divisive_method, spanning_tree, subdominant
from .restarts import kmeans_from_strong_forms, restarts, strong_forms
from .scaling import standardize
from .stages import closest_classes, cut_at_height
from .starts import kmeans_starts
from .tables import distances, shortest_paths
from .trees import cophenetic, cut
from .validity import adjusted_rand, calinski_harabasz, silhouette

CONVENTIONS = {
    "ward_height": "delta",
    "centroid_height": "distance",
    "inertia": "mean",
    "max_size": 100,
    "metrics": list(METRICS),
    "best_partition": {"max_size": 7},
}

__all__ = [
    "CONVENTIONS",
    "adjusted_rand",
    "assign",
    "best_partition",
    "calinski_harabasz",
    "centroids",
    "class_dissimilarity",
    "closest_classes",
    "cophenetic",
    "cut",
    "cut_at_height",
    "dbscan",
    "distances",
    "divisive_method",
    "em_iterations",
    "indirect_method",
    "inertia",
    "kmeans",
    "kmeans_from_strong_forms",
    "kmeans_starts",
    "kmedoids",
    "leader",
    "linkage",
    "linkage_labels",
    "lloyd_iterations",
    "medoid_iterations",
    "mixture",
    "mixture_step",
    "partition_count",
    "partitions",
    "responsibilities",
    "restarts",
    "shortest_paths",
    "silhouette",
    "spanning_tree",
    "standardize",
    "strong_forms",
    "subdominant",
]
