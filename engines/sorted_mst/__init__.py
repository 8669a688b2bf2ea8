"""Single linkage and its kin, from a spanning tree's sorted edges. Points need only O(n) memory."""

from .operations import cut, linkage, linkage_labels, spanning_tree, subdominant

CONVENTIONS = {"first_label": 0, "precision": "float64"}

__all__ = ["CONVENTIONS", "cut", "linkage", "linkage_labels", "spanning_tree", "subdominant"]
