"""Judging files, with no code: each function writes its findings into a document, and returns the verdict."""

from .claim import LinkageClaim
from .dbscan import verify_dbscan
from .kmeans import verify_kmeans
from .kmedoids import verify_kmedoids
from .linkage import verify_linkage
from .partitions import PartitionClaim
from .tables import verify_table

__all__ = [
    "LinkageClaim",
    "PartitionClaim",
    "verify_dbscan",
    "verify_kmeans",
    "verify_kmedoids",
    "verify_linkage",
    "verify_table",
]
