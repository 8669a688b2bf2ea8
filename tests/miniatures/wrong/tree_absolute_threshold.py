"""Takes positive lengths below 1e-8 for missing edges."""

import math


def spanning_tree(points):
    inside, outside, edges = [0], list(range(1, len(points))), []

    def cost(edge):
        length = math.dist(points[edge[0]], points[edge[1]])
        return math.inf if 0 < length < 1e-8 else length

    while outside:
        i, j = min(((i, j) for i in inside for j in outside), key=cost)
        edges.append((i, j))
        inside.append(j)
        outside.remove(j)
    return edges
