"""The course's definitions as checks. Each accepts every valid answer, and refutes any other."""

from .assignment import check_assign
from .best_partition import check_best_partition
from .beyond.adjusted_rand import check_adjusted_rand
from .beyond.calinski_harabasz import check_calinski_harabasz
from .beyond.dbscan import check_dbscan
from .beyond.em import check_mixture_step, check_responsibilities
from .beyond.kmeans_starts import check_kmeans_starts, check_start_draws
from .beyond.kmedoids import check_kmedoids
from .beyond.mixture import check_mixture
from .beyond.silhouette import check_silhouette
from .beyond.standardize import check_standardize
from .catalog import CLAUSES
from .class_dissimilarity import check_class_dissimilarity
from .closest_classes import check_closest_classes
from .core.answers import form_clause
from .core.conventions import Convention
from .core.errors import InputError
from .core.metric import Metric
from .core.plugins import hookimpl
from .core.verdict import Clause, Verdict
from .counting import check_binomial, check_partition_count, partition_count
from .cut import check_cut
from .cut_at_height import check_cut_at_height
from .distance import check_dissimilarity, check_distance, check_distances
from .hierarchy import check_cophenetic, check_hierarchy, check_indexed_hierarchy, check_stratified_hierarchy
from .indirect import check_indirect
from .inertia import check_centroids, check_inertia, check_inertia_identity
from .kmeans import check_kmeans, check_kmeans_labels
from .leader import check_leader
from .linkage import check_linkage
from .linkage_labels import check_linkage_labels
from .lost_clusters import check_class_count
from .median_condition import check_median_condition
from .partitions import check_cover, check_partition
from .paths import check_shortest_paths
from .relations import check_equivalence, check_order, check_preorder
from .restarts import check_restarts, check_strong_forms
from .spanning_tree import check_spanning_tree
from .theorems import check_linkage_theorems, check_spanning_tree_theorem
from .ultrametric import check_subdominant, check_ultrametric

__all__ = [
    "CLAUSES",
    "Clause",
    "Convention",
    "InputError",
    "Metric",
    "Verdict",
    "check_adjusted_rand",
    "check_assign",
    "check_best_partition",
    "check_binomial",
    "check_calinski_harabasz",
    "check_centroids",
    "check_class_count",
    "check_class_dissimilarity",
    "check_closest_classes",
    "check_cophenetic",
    "check_cover",
    "check_cut",
    "check_cut_at_height",
    "check_dbscan",
    "check_dissimilarity",
    "check_distance",
    "check_distances",
    "check_equivalence",
    "check_hierarchy",
    "check_indexed_hierarchy",
    "check_indirect",
    "check_inertia",
    "check_inertia_identity",
    "check_kmeans",
    "check_kmeans_labels",
    "check_kmeans_starts",
    "check_kmedoids",
    "check_leader",
    "check_linkage",
    "check_linkage_labels",
    "check_linkage_theorems",
    "check_median_condition",
    "check_mixture",
    "check_mixture_step",
    "check_order",
    "check_partition",
    "check_partition_count",
    "check_preorder",
    "check_responsibilities",
    "check_restarts",
    "check_shortest_paths",
    "check_silhouette",
    "check_spanning_tree",
    "check_spanning_tree_theorem",
    "check_standardize",
    "check_start_draws",
    "check_stratified_hierarchy",
    "check_strong_forms",
    "check_subdominant",
    "check_ultrametric",
    "form_clause",
    "hookimpl",
    "partition_count",
]
