import math


def spanning_tree(dissimilarity):
    n = len(dissimilarity)
    best, parent = [math.inf] * n, [0] * n
    outside, last, edges = list(range(1, n)), 0, []
    while outside:
        for x in outside:
            if dissimilarity[last, x] < best[x]:
                best[x] = dissimilarity[last, x]
                parent[x] = last
        last = min(outside, key=lambda x: best[x])
        outside.remove(last)
        edges.append((parent[last], last, best[last]))
    return edges
