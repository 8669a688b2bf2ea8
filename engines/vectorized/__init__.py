"""Every operation in NumPy, with linkage in O(n²) time."""

from .agglomeration import linkage, linkage_labels
from .between_classes import class_dissimilarity
from .centers import assign, centroids, inertia
from .dendrogram import cophenetic, cut
from .floyd import shortest_paths
from .forms import strong_forms
from .lloyd import kmeans
from .objects import distances
from .one_pass import leader
from .prim import spanning_tree, subdominant
from .stirling import partition_count

CONVENTIONS = {
    "ward_height": "sqrt(2n*delta)",
    "centroid_height": "distance",
    "inertia": "mean",
    "first_label": 0,
    "precision": "float64",
    "kmeans_algorithm": "lloyd",
}

__all__ = [
    "CONVENTIONS",
    "assign",
    "centroids",
    "class_dissimilarity",
    "cophenetic",
    "cut",
    "distances",
    "inertia",
    "kmeans",
    "leader",
    "linkage",
    "linkage_labels",
    "partition_count",
    "shortest_paths",
    "spanning_tree",
    "strong_forms",
    "subdominant",
]
