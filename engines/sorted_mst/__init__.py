"""Single linkage and its kin, from a spanning tree's sorted edges. Points need only O(n) memory."""

from ...spec.core.metric import BUILT_IN_NAMES
from .operations import cut, linkage, linkage_labels, spanning_tree, subdominant

CONVENTIONS = {"first_label": 0, "precision": "float64", "metrics": BUILT_IN_NAMES}

__all__ = ["CONVENTIONS", "cut", "linkage", "linkage_labels", "spanning_tree", "subdominant"]
