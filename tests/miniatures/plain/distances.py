import math


def distances(points, metric):
    n = len(points)
    table = [[0.0] * n for _ in range(n)]
    for i in range(n):
        for j in range(i + 1, n):
            gaps = (points[i] - points[j]).tolist()
            if metric == "manhattan":
                value = sum(abs(gap) for gap in gaps)
            else:
                value = math.sqrt(sum(gap**2 for gap in gaps))
            table[i][j] = value
            table[j][i] = value
    return table
