"""Judging files, with no code: each function writes its findings into a document, and returns the verdict."""

from .claim import LinkageClaim
from .kmeans import verify_kmeans
from .linkage import verify_linkage
from .tables import verify_table

__all__ = ["LinkageClaim", "verify_kmeans", "verify_linkage", "verify_table"]
