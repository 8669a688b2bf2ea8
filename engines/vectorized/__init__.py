"""Every operation in NumPy, with linkage in O(n²) time. On large inputs, a few loops are compiled."""

from ...spec.core.metric import BUILT_IN_NAMES
from .agglomeration import linkage, linkage_labels
from .between_classes import class_dissimilarity
from .centers import assign, centroids, inertia
from .dendrogram import cophenetic, cut
from .density import dbscan
from .floyd import shortest_paths
from .forms import strong_forms
from .gaussians import mixture, mixture_step, responsibilities
from .lloyd import kmeans
from .objects import distances
from .one_pass import leader
from .optimum import best_partition
from .pam import kmedoids
from .prim import spanning_tree, subdominant
from .scores import adjusted_rand, calinski_harabasz, standardize
from .silhouettes import silhouette
from .stages import closest_classes, cut_at_height
from .starts import kmeans_starts
from .stirling import partition_count

CONVENTIONS = {
    "ward_height": "sqrt(2n*delta)",
    "centroid_height": "distance",
    "inertia": "mean",
    "first_label": 0,
    "metrics": BUILT_IN_NAMES,
    "precision": "float64",
    "kmeans_algorithm": "lloyd",
    "kmedoids_algorithm": "pam",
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
    "inertia",
    "kmeans",
    "kmeans_starts",
    "kmedoids",
    "leader",
    "linkage",
    "linkage_labels",
    "mixture",
    "mixture_step",
    "partition_count",
    "responsibilities",
    "shortest_paths",
    "silhouette",
    "spanning_tree",
    "standardize",
    "strong_forms",
    "subdominant",
]
