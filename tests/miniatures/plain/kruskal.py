import math


def spanning_tree(points):
    n = len(points)
    rows = points.tolist()
    pairs = [(math.dist(rows[i], rows[j]), i, j) for i in range(n) for j in range(i + 1, n)]
    parent = list(range(n))

    def root(x):
        while parent[x] != x:
            x = parent[x]
        return x

    edges = []
    for _, i, j in sorted(pairs):
        if root(i) != root(j):
            parent[root(i)] = root(j)
            edges.append((i, j))
    return edges[: n - 1]
