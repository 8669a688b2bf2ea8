"""Updates the size of the merged class before using it in the average."""

from itertools import combinations


def linkage(dissimilarity, method):
    if method != "average":
        raise NotImplementedError(method)
    d, n = dissimilarity.tolist(), len(dissimilarity)
    name, size, out = {i: i for i in range(n)}, [1] * n, []
    while len(name) > 1:
        height, i, j = min((d[i][j], i, j) for i, j in combinations(name, 2))
        size[i] += size[j]
        out.append([name[i], name.pop(j), height, size[i]])
        for m in name:
            d[i][m] = d[m][i] = (size[i] * d[i][m] + size[j] * d[j][m]) / (size[i] + size[j])
        name[i] = n + len(out) - 1
    return out
