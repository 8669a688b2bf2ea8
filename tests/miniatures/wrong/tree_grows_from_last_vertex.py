"""Prim's loop looks only at the vertex added last, so it builds a greedy path."""


def spanning_tree(dissimilarity):
    left = set(range(1, len(dissimilarity)))
    here, edges = 0, []
    while left:
        there = min(left, key=dissimilarity[here].__getitem__)
        edges.append([here, there, dissimilarity[here][there]])
        left.remove(there)
        here = there
    return edges
