"""Floyd-Warshall has the intermediate vertex in the innermost loop."""


def shortest_paths(dissimilarity):
    d = dissimilarity.tolist()
    n = len(d)
    for i in range(n):
        for j in range(n):
            for via in range(n):
                d[i][j] = min(d[i][j], d[i][via] + d[via][j])
    return d
