"""Kruskal's spanning tree, as an installable engine. It imports nothing from clusterspec."""

from itertools import combinations

__version__ = "1.0"


def spanning_tree(dissimilarity):
    """Take the edges from the shortest up, and keep those that join two different trees."""
    tree_of, edges = list(range(len(dissimilarity))), []
    for x, y in sorted(combinations(range(len(tree_of)), 2), key=lambda pair: dissimilarity[pair]):
        if tree_of[x] != tree_of[y]:
            edges.append((x, y, dissimilarity[x, y]))
            tree_of = [tree_of[x] if tree == tree_of[y] else tree for tree in tree_of]
    return edges
