import math


def linkage(points, method):
    if method != "average":
        raise NotImplementedError
    n = len(points)
    d = [[math.dist(p, q) for q in points.tolist()] for p in points.tolist()]
    clusters = {i: [i] for i in range(n)}
    rows = []
    while len(clusters) > 1:
        ids = sorted(clusters)
        least, a, b = math.inf, ids[0], ids[1]
        for p in range(len(ids)):
            for q in range(p + 1, len(ids)):
                left, right = clusters[ids[p]], clusters[ids[q]]
                across = [d[i][j] for i in left for j in right]
                value = sum(across) / (len(left) * len(right))
                if value < least:
                    least, a, b = value, ids[p], ids[q]
        merged = clusters.pop(a) + clusters.pop(b)
        clusters[n + len(rows)] = merged
        rows.append((a, b, least, len(merged)))
    return rows
